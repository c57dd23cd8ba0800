import { type Scope } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import type { LiveAccess } from "./guard.js";
export interface HttpRequest {
    url: URL;
    method: string;
    /** With lower-case names. */
    headers: Record<string, string>;
    body?: string | Buffer | Blob;
    access: LiveAccess;
    /** The user named a service, and did not choose between `localhost` and 127.0.0.1. */
    byName?: boolean;
}
/** A request with no body yet. Its method is the target's, or empty. */
export declare function requestTo(written: string, templates: Record<string, string> | undefined, active: ActiveCall): Promise<HttpRequest>;
/** Fills in headers, with lower-case names. Credentials in the URL become the Authorization header. */
export declare function headersFor(url: URL, templates: Record<string, string> | undefined, scope: Scope): Record<string, string>;
export declare function credentialsIn({ username, password }: URL): Record<string, string>;
/** The origin that the server takes itself to be at: the Host header's, when there is one. */
export declare function siteOf({ url, headers: { host } }: HttpRequest): URL;
/** The host names that mean the same as `url`'s to a call that began with `first`. */
export declare function namesOf(url: URL, first: HttpRequest): string[];
