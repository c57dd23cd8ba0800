import { type CallToolResult, Client, type Tool } from "@modelcontextprotocol/client";
import type { Deadline } from "../../deadline.js";
import { DriftCheck } from "./drift.js";
import type { McpConnection } from "./transports.js";
/** One MCP session, through the SDK. */
export declare class Session {
    private readonly name;
    readonly connection: McpConnection;
    readonly client: Client;
    readonly drift: DriftCheck;
    /** The server has exited or dropped the session. The next call needs a new session. */
    lost: boolean;
    private listed;
    constructor(name: string, connection: McpConnection, 
    /** `legacy` opens with `initialize`; `auto` asks by `server/discover`, which came with revision 2026-07-28. */
    mode: "legacy" | "auto");
    connect(deadline: Deadline): Promise<void>;
    /** Listed once, and again when the tool that is wanted was not among them. */
    tools(deadline: Deadline, wanted: string): Promise<Map<string, Tool>>;
    /** A JSON-RPC error is returned as an error result, so that `expect.error` can match it. */
    call(name: string, args: Record<string, unknown>, deadline: Deadline): Promise<CallToolResult>;
    close(): Promise<void>;
    private list;
    private explained;
}
