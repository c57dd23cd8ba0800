import type { Duplex } from "node:stream";
export interface Endpoint {
    /** As `DOCKER_HOST` would give it. */
    host: string;
    /** The machine's name, when the engine is reached over a network and not on loopback. */
    remoteHost?: string;
    /** The Host header. */
    authority: string;
    /** How many connections may be open at once. Default: any number. */
    maxConnections?: number;
    /** A connection of its own, on which either side may finish writing first. */
    dial(): Duplex;
}
/** How to reach the engine that the `docker` CLI would use. Only ssh needs another program. */
export declare function findEndpoint(env: NodeJS.ProcessEnv): Promise<Endpoint>;
export declare function isLoopback(host: string): boolean;
