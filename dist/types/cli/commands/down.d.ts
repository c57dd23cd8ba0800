import { type Command, type RunFlags } from "../command.js";
export declare const command: Command<RunFlags>;
