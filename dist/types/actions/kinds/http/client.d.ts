import type { RunContext } from "../../../context.js";
import type { Caller, Stacks } from "../../caller.js";
import { type Listener, Pool } from "./pool.js";
import type { HttpRequest } from "./request.js";
/** Sends every request of a run, once the live-stack guard has allowed it. */
export declare class HttpClient {
    private readonly pools;
    readonly context: RunContext;
    readonly stacks: Stacks;
    constructor({ context, stacks }: Caller);
    /** Looks up the live stack, which the guard would otherwise do during the first request. */
    prepare(url: URL): Promise<void>;
    /** One hop. Resolves when the response's body has ended. */
    send(request: HttpRequest, listener: Listener): Promise<void>;
    /** The connections that a request has to use. Throws for one that the guard refuses. */
    poolFor({ url, method, access }: HttpRequest): Promise<Pool>;
    close(): Promise<void>;
    /** The copy's address, for a port that the run moved. Any other must get past the guard. */
    private route;
    /** A port of ours is dialled where it is. Whatever listens on ::1 under the same number is somebody else. */
    private ownHost;
    /** A service's port that the run leased cannot be the live stack's, which saves asking the engine. */
    private isLeased;
}
export declare function headersToSend({ url, headers }: HttpRequest): Record<string, string>;
