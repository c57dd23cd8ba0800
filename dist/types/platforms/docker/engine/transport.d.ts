import type { IncomingMessage } from "node:http";
import { type Duplex, Readable } from "node:stream";
import type { Endpoint } from "./endpoint.js";
import { EngineUnreachableError } from "./errors.js";
export type Filters = Record<string, string[]>;
export interface CallOptions {
    signal?: AbortSignal;
    /** How long the engine may stay silent; 0 for ever. Two minutes by default. */
    timeoutMs?: number;
}
export interface EngineRequest extends CallOptions {
    method?: "GET" | "HEAD" | "POST" | "PUT" | "DELETE";
    path: string;
    /** Objects are sent as JSON. */
    query?: Record<string, string | number | boolean | object | undefined>;
    json?: unknown;
    tar?: Uint8Array | Readable;
}
/** HTTP to one engine, over connections that are kept alive. */
export declare class Transport {
    readonly endpoint: Endpoint;
    apiVersion: string;
    /** Why no more requests are sent. */
    private closed;
    /** How to stop each request that has not ended. */
    private readonly underWay;
    private readonly agent;
    private constructor();
    static open(endpoint: Endpoint, timeoutMs?: number, cutOff?: AbortSignal): Promise<Transport>;
    /** The answer's JSON; undefined when it has no body. */
    json<T>(request: EngineRequest): Promise<T>;
    /** Resolves once the engine has accepted the request. With `endless`, the body may then be silent for ever. */
    stream(request: EngineRequest, { endless }?: {
        endless?: boolean | undefined;
    }): Promise<IncomingMessage>;
    /** Takes the connection over, for a stream in both directions. */
    hijack(request: EngineRequest): Promise<Duplex>;
    close(why?: string): Promise<void>;
    /** Old engines refuse newer versions, and new engines refuse older ones. */
    private negotiate;
    private send;
    private pathOf;
    private guard;
    unreachable(cause: NodeJS.ErrnoException): EngineUnreachableError;
}
export declare function isOlder(version: string, than: string): boolean;
