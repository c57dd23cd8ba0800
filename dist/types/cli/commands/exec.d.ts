import type { Command } from "../command.js";
import { type KeptFlags } from "../kept.js";
/** Exits with the command's own code. */
export declare const command: Command<KeptFlags & {
    tty?: boolean;
    interactive?: boolean;
}>;
