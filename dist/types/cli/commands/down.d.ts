import type { Command, RunFlags } from "../command.js";
export declare const command: Command<RunFlags>;
