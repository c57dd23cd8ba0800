import type { Headers } from "./reply.js";
/** Pauses, resumes or aborts a response. */
export interface Flow {
    pause(): void;
    resume(): void;
    abort(reason: Error): void;
}
/** Takes a response as it comes. */
export interface Listener {
    onStart(flow: Flow): void;
    onHead(status: number, headers: Headers, flow: Flow): void;
    onData(chunk: Buffer, flow: Flow): void;
}
interface Message {
    method: string;
    path: string;
    headers: Record<string, string>;
    body?: string | Buffer | Blob;
}
/** Connections to one origin, kept alive. */
export declare class Pool {
    private readonly origin;
    private readonly http;
    private readonly agent;
    constructor(origin: URL);
    /** Resolves when the response's body has ended. The caller sets the time limit, and aborts. */
    send({ method, path, headers, body }: Message, listener: Listener): Promise<void>;
    destroy(): void;
}
export {};
