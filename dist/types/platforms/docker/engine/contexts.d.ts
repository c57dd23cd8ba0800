export interface EngineSetting {
    host: string;
    /** Docker's own programs would not find it. */
    isFallback?: boolean;
    tls?: {
        ca?: Buffer;
        cert?: Buffer;
        key?: Buffer;
        rejectUnauthorized: boolean;
    };
}
/**
 * The `docker` CLI's choice: `DOCKER_HOST`, then `DOCKER_CONTEXT`, then the current context, then the usual socket.
 * Where that is missing, Podman's.
 */
export declare function readSetting(env: NodeJS.ProcessEnv): EngineSetting;
/** The environment in which Docker's own programs use the engine that testenv does. */
export declare function withEngineHost(env: Record<string, string>): Record<string, string>;
