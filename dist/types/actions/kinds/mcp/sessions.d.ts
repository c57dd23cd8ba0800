import type { Caller } from "../../caller.js";
import type { Deadline } from "../../deadline.js";
import type { Address, Server } from "./servers.js";
import type { Session } from "./session.js";
/** One session for each MCP server of a run. One that was lost is replaced when the next call needs it. */
export declare class McpSessions {
    private readonly caller;
    /** The server that was found to list each tool. */
    readonly serversByTool: Map<string, Server>;
    private readonly sessions;
    private readonly http;
    constructor(caller: Caller);
    open(server: Server, address: Address, deadline: Deadline): Promise<Session>;
    close(): Promise<void>;
    private connect;
}
