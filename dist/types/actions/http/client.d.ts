import type { Dispatcher } from "undici";
import type { RunContext } from "../../stack/context.js";
import type { Reach } from "../caller.js";
import type { Headers } from "../reply.js";
import { type LiveAccess } from "./guard.js";
export interface HttpRequest {
    url: URL;
    method: string;
    /** With lower-case names. */
    headers: Record<string, string>;
    body?: string | Buffer | Blob;
    access: LiveAccess;
}
/** Pauses, resumes or aborts a response. */
export type Flow = Dispatcher.DispatchController;
/** Takes a response as it comes. A stream for each body would cost more than the request. */
export interface Listener {
    onStart(flow: Flow): void;
    onHead(status: number, headers: Headers, flow: Flow): void;
    onData(chunk: Buffer, flow: Flow): void;
}
/** Every request of a run leaves through here, past the guard, on connections that are kept alive. */
export declare class HttpClient {
    readonly context: RunContext;
    readonly reach: Reach;
    private readonly pools;
    private undici;
    constructor(context: RunContext, reach: Reach);
    /** Does ahead what the first request would wait for. */
    prepare(url: URL): Promise<void>;
    /** One hop. Resolves when the response's body has ended. */
    send(request: HttpRequest, listener: Listener): Promise<void>;
    close(): Promise<void>;
    /** A port of ours is dialled where it is. Whatever listens on ::1 under the same number is somebody else. */
    private ownHost;
    /** A service's port that the run leased cannot be the live stack's, which saves asking the engine. */
    private isLeased;
    private load;
    private open;
}
