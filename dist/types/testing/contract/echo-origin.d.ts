/** What the origin received, and also the JSON that it answers with. */
export interface Echo {
    method: string;
    url: string;
    host: string;
    authorization: string;
    body: string;
}
export interface EchoOrigin extends AsyncDisposable {
    port: number;
    /** Oldest first. */
    requests: Echo[];
    close(): Promise<void>;
}
/**
 * An HTTP server that reflects each request; `/redirect?to=URL` redirects there.
 * It listens on every address, since that is the only way for a container to reach it on every kind of engine.
 */
export declare function startEchoOrigin({ host }?: {
    host?: string | undefined;
}): Promise<EchoOrigin>;
