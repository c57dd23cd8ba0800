import { Duplex } from "node:stream";
/** Each connection is an `ssh` to `docker system dial-stdio`, as it is for the `docker` CLI. */
export declare function overSsh(url: URL, env: NodeJS.ProcessEnv): Promise<{
    hostname: string;
    maxConnections: number;
    dial(): Duplex;
}>;
