import type { RunResult } from "../../result/schema.js";
import { type RunProblem } from "./problems.js";
export interface Merged {
    /** It has no `shard` once all are there. */
    result: RunResult;
    /** Missing shards, and whatever else makes the parts less than one whole run. */
    problems: RunProblem[];
}
/** One result from the shards of a run. Of a repeated shard, the latest counts. */
export declare function mergeShards(results: [RunResult, ...RunResult[]]): Merged;
/** Stored results, with the shards of each commit as one. */
export declare function mergeStoredShards(stored: RunResult[]): RunResult[];
