import type { GateSettings } from "../../manifest/schema/manifest.js";
import type { Decision } from "../../result/decision.js";
import { type RunResult } from "../../result/schema.js";
export interface CompareOptions extends GateSettings {
    /** The base commit, or it and its ancestors, nearest first. Default: that of the newest fit result. */
    base?: string | string[];
}
/**
 * The gate's decision on a result, or on the shards of one. `stored` is the baseline itself, or a list of results
 * from which the baseline and the history are drawn. Reads no file and asks no git.
 */
export declare function compareRuns(candidate: RunResult | RunResult[], stored?: RunResult | RunResult[] | null, { base, ...gate }?: CompareOptions): Decision;
