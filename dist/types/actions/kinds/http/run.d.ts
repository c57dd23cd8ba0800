import type { ActiveCall } from "../../call.js";
import { type Reply } from "../../reply.js";
import type { HttpInvoke } from "./declaration.js";
export declare function run(invoke: HttpInvoke, active: ActiveCall): Promise<Reply>;
