import type { Agent, IncomingMessage } from "node:http";
import type { Head, Headers } from "./reply.js";
/** Node refuses much that curl and browsers take: 16 kB of headers, bare line feeds, folded lines. */
export declare const LENIENT: {
    insecureHTTPParser: boolean;
    maxHeaderSize: number;
};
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
    readonly origin: URL;
    private readonly http;
    readonly agent: Agent;
    /** The run's own servers make their certificates as they start, so nobody can vouch for those. */
    constructor(origin: URL, isOwn: boolean);
    /** Resolves when the response's body has ended. The caller sets the time limit, and aborts. */
    send({ method, path, headers, body }: Message, listener: Listener): Promise<void>;
    destroy(): void;
}
/** A repeated header is a list. Node's own `headers` joins some and drops others. */
export declare function headOf({ statusCode, rawHeaders: raw }: IncomingMessage): Head;
export {};
