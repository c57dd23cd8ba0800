import type { Pool } from "undici";
export interface Endpoint {
    /** As `DOCKER_HOST` would give it. */
    host: string;
    /** The machine's name, when the engine is reached over a network and not on loopback. */
    remoteHost?: string;
    origin: string;
    options: Pool.Options;
}
/** How to reach the engine that the `docker` CLI would use. Only ssh needs another program. */
export declare function findEndpoint(env: NodeJS.ProcessEnv): Promise<Endpoint>;
export declare function isLoopback(host: string): boolean;
