import type { ActiveCall } from "../../call.js";
import { Reply } from "../../reply.js";
import { type CommandInvoke } from "./declaration.js";
export declare function run(invoke: CommandInvoke, active: ActiveCall): Promise<Reply>;
