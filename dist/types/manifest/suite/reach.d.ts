import { type Tree } from "../loader/tree.js";
import type { StepNames } from "../placeholder.js";
/**
 * Whether a request goes to what is under test, and so may carry its credentials.
 * `outside` is plain from how it is written: another host's URL, or the live stack.
 */
export declare function reachOf(template: string, root: Tree, steps: StepNames): "own" | "outside" | "unsure";
