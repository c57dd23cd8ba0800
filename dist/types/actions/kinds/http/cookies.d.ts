import type { ActiveCall } from "../../call.js";
import type { Head } from "./reply.js";
import { type HttpRequest } from "./request.js";
/** The cookies of one call, through all its redirects. */
export declare class Cookies {
    private readonly active;
    private readonly first;
    /** Those that this call was given. A `cookie` header replaces only the earlier ones. */
    private fresh;
    constructor(active: ActiveCall, first: HttpRequest);
    addTo(request: HttpRequest): HttpRequest;
    store(request: HttpRequest, { headers }: Head): Promise<void>;
    /** The library decodes a path once, and curl and browsers compare it as it is sent. */
    private addresses;
}
