import type { RunContext } from "../../context.js";
/**
 * Puts what containers wrote to the copies where a script looks for it. Test reports stay, and replace older ones.
 * Other files replace nothing, and go with the run: the next one could not tell them from live data.
 */
export declare function bringBack(context: RunContext): Promise<void>;
