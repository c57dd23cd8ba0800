import type { Command } from "../command.js";
import { type KeptFlags } from "../kept.js";
/** Exits with the command's own code. There is no terminal inside, since output passes through redaction. */
export declare const command: Command<KeptFlags>;
