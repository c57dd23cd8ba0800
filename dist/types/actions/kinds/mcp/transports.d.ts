import type { Transport } from "@modelcontextprotocol/client";
import type { HostContext } from "../../../context.js";
import type { HttpClient } from "../http/client.js";
import type { LiveAccess } from "../http/guard.js";
import type { Address } from "./servers.js";
/** One of the SDK's transports, and how to shut it down. */
export interface McpConnection {
    type: "http" | "sse" | "stdio";
    transport: Transport;
    /** Asks the server to end the session. It is given only a moment. */
    endSession(lost: boolean): Promise<void>;
    end(): Promise<void>;
    /** The end of the server's stderr, redacted. */
    stderrTail(): string;
}
type Remote = Extract<Address, {
    url: URL;
}>;
export declare function overStreamableHttp(http: HttpClient, { url, headers }: Remote, access: LiveAccess): Promise<McpConnection>;
export declare function overSse(http: HttpClient, { url, headers }: Remote, access: LiveAccess): Promise<McpConnection>;
export declare function overStdio(context: HostContext, address: Exclude<Address, Remote>): Promise<McpConnection>;
export {};
