import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { RunContext } from "../../stack/context.js";
import type { HttpClient } from "../http/client.js";
import type { LiveAccess } from "../http/guard.js";
import type { Address } from "./servers.js";
/** A transport, with what ending it takes. */
export interface Link {
    type: "http" | "sse" | "stdio";
    transport: Transport;
    /** Asks the server to end the session. It is given only a moment. */
    goodbye(lost: boolean): Promise<void>;
    end(): Promise<void>;
    /** The end of the server's stderr, redacted. */
    lastWords(): string;
}
type Remote = Extract<Address, {
    url: URL;
}>;
export declare function streamableLink(http: HttpClient, { url, headers }: Remote, access: LiveAccess): Promise<Link>;
export declare function sseLink(http: HttpClient, { url, headers }: Remote, access: LiveAccess): Promise<Link>;
export declare function stdioLink(context: RunContext, address: Exclude<Address, Remote>): Promise<Link>;
export {};
