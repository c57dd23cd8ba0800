export interface EngineSetting {
    host: string;
    tls?: {
        ca?: Buffer;
        cert?: Buffer;
        key?: Buffer;
        rejectUnauthorized: boolean;
    };
}
/** The `docker` CLI's choice: `DOCKER_HOST`, then `DOCKER_CONTEXT`, then the current context, then the usual socket. */
export declare function readSetting(env: NodeJS.ProcessEnv): EngineSetting;
