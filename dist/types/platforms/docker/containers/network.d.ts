import type { Container, ContainerSummary } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
/** What a running container's /proc/net shows. */
export interface Network {
    /** Its own addresses. */
    addresses: string[];
    /** TCP ports that other containers can reach. */
    listening: number[];
    connections: Connection[];
    /** The IPv4 addresses with which it has exchanged a packet since it started. */
    neighbours: string[];
    /** Changes whenever it is sent something. Absent when it has a Unix socket, whose traffic is not counted. */
    received?: string;
}
export interface Connection {
    isOutgoing: boolean;
    localPort: number;
    remote: string;
    /** `dead`: the other side has gone, and the program still holds it. `over`: only the kernel remembers it. */
    state: "open" | "dead" | "over";
}
/** Undefined when there is no way to look, or the network is not the container's own. */
export declare function networkOf(engine: Engine, container: Container): Promise<Network | undefined>;
/** The `neighbours` alone, which cost the kernel far less than the sockets. */
export declare function neighboursOf(engine: Engine, container: Container): Promise<string[] | undefined>;
/** None once it has ended. */
export declare function addressesOf({ NetworkSettings }: Pick<ContainerSummary, "NetworkSettings">): string[];
/** Whether `client` is, or was in the last minute, connected to `server`. The side that closed first remembers it. */
export declare function dials(client: Network, server: Network): boolean;
/** Empty for a container that has just stopped. */
export declare function outputOf(engine: Engine, { Id }: Container, argv: string[]): Promise<string>;
