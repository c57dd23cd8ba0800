import type { CommandInvoke } from "../manifest/schema/actions.js";
import type { Exchange } from "./call.js";
import { Reply } from "./reply.js";
export declare function runCommand(invoke: CommandInvoke, exchange: Exchange): Promise<Reply>;
export declare function firstLine(script: string): string;
