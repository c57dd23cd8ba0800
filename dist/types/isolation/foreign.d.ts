import type { Labels } from "./model.js";
/** Everything on the machine that the run does not own, running or stopped. */
export interface ForeignResources {
    containers: OtherContainer[];
    networks: OtherNetwork[];
    volumes: OtherVolume[];
    /** Image ids by tag, each tag as `fullTag` spells it. */
    tags: ReadonlyMap<string, string>;
    /** Host paths that others rely on: their binds, the devices of their volumes, and `live.data`. */
    paths: UsedPath[];
}
export interface OtherContainer {
    id: string;
    name: string;
    image: string;
    labels: Labels;
    running: boolean;
    networks: string[];
    volumes: string[];
    ports: HostPort[];
}
export interface OtherNetwork {
    name: string;
    labels: Labels;
    subnets: string[];
}
export interface OtherVolume {
    name: string;
    labels: Labels;
}
export interface UsedPath {
    real: string;
    writable: boolean;
    /** Such as `container shop-db`. */
    user: string;
    /** Set when only the compose files say that it is used: by this service. */
    declaredBy?: string;
}
export interface HostPort {
    /** Empty for every address. */
    address: string;
    port: number;
    protocol: string;
}
/** One spelling for each tag: `app` and `docker.io/library/app:latest` are both `app:latest`. */
export declare function fullTag(reference: string): string;
