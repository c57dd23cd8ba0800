import type { Group } from "../host/groups.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { UsedImage } from "../result/schema.js";
/** Where a launched stack is. Plain data, kept in the run record. */
export interface Layout {
    /** The Compose project to look in; absent for host processes alone. */
    project?: string;
    services: Record<string, ServiceLayout>;
    /** Ports by placeholder key (`api`, `db_5432`) that no service's entry gives, as a provisioner reports them. */
    ports?: Record<string, number>;
    /** Other placeholders that a provisioner filled. */
    reported?: {
        slot?: string;
        project?: string;
        slot_data_path?: string;
    };
    images?: UsedImage[];
}
export interface ServiceLayout {
    /** The name of the provider that started it. */
    provider: string;
    /** A host process's. */
    group?: Group;
    /** In the order of the compose file: the first is the service's default. */
    ports: PublishedPort[];
}
export interface PublishedPort {
    containerPort: number;
    protocol: "tcp" | "udp";
    /** Where this process dials it: 127.0.0.1 with a local engine. */
    host: string;
    port: number;
    /** The host ports that the compose files give it. For commands, these lead to `port`. */
    was?: number[];
}
/** The host port behind each port placeholder of a launched stack. */
export declare function portsByKey({ services, ports }: Layout): Map<string, number>;
export declare function knownService({ services }: Layout, name: string): string;
/** By service, the TCP ports that the manifest addresses. */
export declare function addressedPorts(manifest: Manifest, layout: Layout, namedPorts: ReadonlyMap<string, number>): Map<string, PublishedPort[]>;
