import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { ToolInvoke } from "../../manifest/schema/actions.js";
import type { Exchange } from "../call.js";
import type { Caller } from "../caller.js";
import { Reply } from "../reply.js";
export declare function callTool(invoke: ToolInvoke, exchange: Exchange): Promise<Reply>;
/** The SDK's own client for a connection. It belongs to the caller, which closes it. */
export declare function mcpClient(caller: Caller, name: string): Promise<Client>;
