import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { type CallToolResult, type Tool } from "@modelcontextprotocol/sdk/types.js";
import type { Deadline } from "../deadline.js";
import { DriftCheck } from "./drift.js";
import type { Link } from "./transports.js";
/** One MCP session, through the SDK. */
export declare class Session {
    private readonly name;
    readonly link: Link;
    readonly client: Client<{
        method: string;
        params?: {
            [x: string]: unknown;
            _meta?: {
                [x: string]: unknown;
                progressToken?: string | number | undefined;
                "io.modelcontextprotocol/related-task"?: {
                    taskId: string;
                } | undefined;
            } | undefined;
        } | undefined;
    }, {
        method: string;
        params?: {
            [x: string]: unknown;
            _meta?: {
                [x: string]: unknown;
                progressToken?: string | number | undefined;
                "io.modelcontextprotocol/related-task"?: {
                    taskId: string;
                } | undefined;
            } | undefined;
        } | undefined;
    }, {
        [x: string]: unknown;
        _meta?: {
            [x: string]: unknown;
            progressToken?: string | number | undefined;
            "io.modelcontextprotocol/related-task"?: {
                taskId: string;
            } | undefined;
        } | undefined;
    }>;
    readonly drift: DriftCheck;
    /** The server has gone, or forgotten us. The next call needs a new session. */
    lost: boolean;
    private listed;
    constructor(name: string, link: Link);
    connect(deadline: Deadline): Promise<void>;
    /** Listed once, and again when the tool that is wanted was not among them. */
    tools(deadline: Deadline, wanted: string): Promise<Map<string, Tool>>;
    /** A JSON-RPC error is a result too: the server was asked, and said no. */
    call(name: string, args: Record<string, unknown>, deadline: Deadline): Promise<CallToolResult>;
    close(): Promise<void>;
    private list;
    private explained;
}
