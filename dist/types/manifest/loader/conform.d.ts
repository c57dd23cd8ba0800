import type { Findings } from "./findings.js";
import { type Schema, type Shape } from "./shape.js";
import { type Tree } from "./tree.js";
/** Keys that any map with fixed keys may carry, and that nothing reads. */
export declare const FREE_KEY: RegExp;
interface RunPaths {
    /** The way to the current value. It changes as the walk goes on, since a copy for each value would be slow. */
    at: (string | number)[];
    findings: Findings;
}
/**
 * Reads a tree as a schema says, reporting everything that does not fit. Zod alone stops at a union, and cannot know
 * that `1.10` was written where text is meant. What is wrong becomes null, so that later passes still see the rest.
 * `outer` is the keys of the map around this one, to tell where a stray key belongs.
 */
export declare function conform(schema: Schema, tree: Tree, place: RunPaths, outer?: Shape): unknown;
export {};
