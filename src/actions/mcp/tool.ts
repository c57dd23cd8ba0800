import type { ToolInvoke } from "../../manifest/schema/actions.js";
import type { Exchange } from "../call.js";
import type { Reply } from "../reply.js";

export async function callTool(_invoke: ToolInvoke, _exchange: Exchange): Promise<Reply> {
  throw new Error("SEAM");
}
