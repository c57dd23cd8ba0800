import { type Command, type RunFlags } from "../command.js";
interface GateFlags extends RunFlags {
    corpus?: string;
    base?: string;
    result?: string[];
}
export declare const command: Command<GateFlags>;
export {};
