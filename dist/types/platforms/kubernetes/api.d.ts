import type { Agent, IncomingMessage } from "node:http";
import type { WebSocket } from "ws";
import { UnreachableError } from "../../errors.js";
export interface CallOptions {
    /** A list repeats its key. */
    query?: Record<string, string | number | boolean | string[] | undefined>;
    headers?: Record<string, string>;
    signal?: AbortSignal;
    /** How long the answer may take to begin. */
    timeoutMs?: number;
}
export interface ApiRequest extends CallOptions {
    method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
    path: string;
    body?: unknown;
}
/** The API server answered, and refused. */
export declare class ApiError extends Error {
    readonly status: number;
    readonly name = "ApiError";
    constructor(status: number, message: string);
}
/** The call's result, or undefined when it was refused with one of these statuses. */
export declare function unless<T>(statuses: number[], call: Promise<T>): Promise<T | undefined>;
export interface Link {
    /** Of `kubectl proxy`. */
    socket: string;
    /** Such as `the cluster of the context "kind-kind"`. */
    name: string;
    /** Ends every call, those under way too. */
    closed: AbortSignal;
}
/** One cluster's API. Calls reject with `ApiError` or `UnreachableError`. */
export declare class Api {
    private readonly link;
    private readonly agent;
    private readonly headers;
    constructor(link: Link, agent?: Agent, headers?: Record<string, string>);
    /** The same API, with another user's rights in place of ours. */
    as(user: string): Api;
    get<T>(path: string, options?: CallOptions): Promise<T>;
    list<T>(path: string, options?: CallOptions): Promise<T[]>;
    create<T>(path: string, body: unknown, options?: CallOptions): Promise<T>;
    /** A JSON merge patch. */
    patch<T>(path: string, body: unknown, options?: CallOptions): Promise<T>;
    /** What is gone already counts as deleted. */
    delete(path: string, options?: CallOptions & {
        body?: unknown;
    }): Promise<void>;
    json<T>(request: ApiRequest): Promise<T>;
    /** Resolves once the request is accepted. The body may then be silent for ever. */
    stream(request: ApiRequest): Promise<IncomingMessage>;
    /** Opens a WebSocket of `exec` or `portforward`. It is paused, so that no message comes before its listener. */
    socket(path: string, protocols: string[], options?: CallOptions): Promise<WebSocket>;
    unreachable(cause: unknown): UnreachableError;
    private send;
    /** Calls back when the call is aborted or the client closed. Returns what undoes that. */
    private onEnd;
    /** The API server refuses with a Status object. Plain text with a 5xx is from kubectl or a load balancer. */
    private refusalIn;
    private guard;
}
