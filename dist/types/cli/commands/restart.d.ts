import { type Command } from "../command.js";
import { type KeptFlags } from "../kept.js";
export declare const command: Command<KeptFlags>;
