import type { RunContext } from "../../stack/context.js";
import type { Deadline } from "../deadline.js";
import type { HttpClient } from "../http/client.js";
import type { Address, Server } from "./servers.js";
import type { Session } from "./session.js";
/** One session for each MCP server of a run. One that was lost is replaced when the next call needs it. */
export declare class McpSessions {
    private readonly context;
    private readonly http;
    /** The server that was found to list each tool. */
    readonly homes: Map<string, Server>;
    private readonly sessions;
    constructor(context: RunContext, http: HttpClient);
    open(server: Server, address: Address, deadline: Deadline): Promise<Session>;
    close(): Promise<void>;
    private connect;
}
/** The HTTP status with which a server turned an MCP message away. */
export declare function statusOf(error: unknown): number | undefined;
