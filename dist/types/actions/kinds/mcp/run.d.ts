import type { Client } from "@modelcontextprotocol/client";
import type { ActiveCall } from "../../call.js";
import type { Caller } from "../../caller.js";
import { Reply } from "../../reply.js";
import type { ToolInvoke } from "./declaration.js";
export declare function run(invoke: ToolInvoke, active: ActiveCall): Promise<Reply>;
/** The SDK's own client for a connection. It belongs to the caller, which closes it. */
export declare function mcpClient(caller: Caller, name: string): Promise<Client>;
