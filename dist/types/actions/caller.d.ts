import type { RunContext } from "../stack/context.js";
import type { LiveStack } from "../stack/live.js";
import type { Stack } from "../stack/provider.js";
import { HttpClient } from "./http/client.js";
import { McpSessions } from "./mcp/sessions.js";
/** What calls can reach. */
export interface Reach {
    /** Absent before launch, and when no selected action needs it. */
    stack(): Stack | undefined;
    /** Looked up once, when first asked for. */
    live(): Promise<LiveStack>;
}
/** Makes the manifest's calls for one run. It holds the HTTP connections and the MCP sessions. */
export interface Caller {
    readonly context: RunContext;
    readonly reach: Reach;
    readonly http: HttpClient;
    readonly mcp: McpSessions;
    /** Lets go of connections and sessions. A later call, such as one of teardown's checks, opens new ones. */
    close(): Promise<void>;
}
/** Cheap: HTTP and MCP load when the first call needs them. */
export declare function openCaller(context: RunContext, reach: Reach): Caller;
