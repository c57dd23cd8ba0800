import { type Command } from "../command.js";
import { type KeptFlags } from "../kept.js";
/** It shows none of the stack's output, and so needs no secret. */
export declare const command: Command<KeptFlags>;
