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
    /** An array repeats its key. Other objects are sent as JSON. */
    query?: Record<string, string | number | boolean | object | undefined>;
    json?: unknown;
    tar?: Uint8Array | Readable;
}
/** HTTP to one engine, over connections that are kept alive. */
export declare class Transport {
    readonly endpoint: Endpoint;
    apiVersion: string;
    /** Set when Podman is what answers. */
    podmanVersion: string | undefined;
    /** The answer's JSON; undefined when it has none. For Podman, a translation takes its place. */
    json: <T>(request: EngineRequest) => Promise<T>;
    /** Why no more requests are sent. */
    private closed;
    /** How to stop each request that has not ended. */
    private readonly underWay;
    private readonly justAsked;
    private readonly agent;
    private constructor();
    static open(endpoint: Endpoint, timeoutMs?: number, cutOff?: AbortSignal): Promise<Transport>;
    /** `json`, as the engine gives it. */
    plainJson<T>(request: EngineRequest): Promise<T>;
    /** Resolves once the engine has accepted the request. With `endless`, the body may then be silent for ever. */
    stream(request: EngineRequest, { endless }?: {
        endless?: boolean | undefined;
    }): Promise<IncomingMessage>;
    /** Takes the connection over, for a stream in both directions. */
    hijack(request: EngineRequest): Promise<Duplex>;
    close(why?: string): Promise<void>;
    text(request: EngineRequest): Promise<string>;
    /** The same question in the same tick gets the same answer. A list or an image costs the containerd store dearly. */
    private sharedText;
    /** Old engines refuse newer versions, and new engines refuse older ones. */
    private negotiate;
    private send;
    private pathOf;
    private guard;
    unreachable(cause: NodeJS.ErrnoException): EngineUnreachableError;
}
export declare function isOlder(version: string, than: string): boolean;
