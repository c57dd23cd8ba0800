import type { ActiveCall } from "../../call.js";
import type { Reply } from "../../reply.js";
import { type WsInvoke } from "./declaration.js";
export declare function run(invoke: WsInvoke, active: ActiveCall): Promise<Reply>;
