import { type IncomingMessage, type ServerResponse } from "node:http";
import { type SecureContext } from "node:tls";
import type { Route } from "./policy.js";
export interface Upstream {
    route: Route;
    path: string;
    /** The Host header. It names the host that was judged, whatever the client wrote. */
    authority: string;
    trust(): SecureContext;
}
/** Sends one request on and its response back. Redirects are the client's to follow, so each hop is judged. */
export declare function forward(request: IncomingMessage, response: ServerResponse, upstream: Upstream): Promise<void>;
