import type { Refusal } from "../isolation/outcome.js";
import { type StackFiles } from "./stack.js";
export interface Initialised {
    written: string[];
    /** Files that were there already, and are as they were. */
    kept: string[];
    /** What `run` will refuse until the user decides. */
    refusals: Refusal[];
    notes: string[];
}
/** Writes a first manifest for a folder's stack, and the workflow. It never overwrites. */
export declare function init(start: string, options: StackFiles & {
    workflow: boolean;
}): Promise<Initialised>;
