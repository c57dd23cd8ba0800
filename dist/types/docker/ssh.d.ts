import type { Pool } from "undici";
/** Each connection is an `ssh` to `docker system dial-stdio`, as it is for the `docker` CLI. */
export declare function overSsh(url: URL, env: NodeJS.ProcessEnv): Promise<{
    hostname: string;
    options: Pool.Options;
}>;
