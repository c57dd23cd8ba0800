import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
import type { Baseline } from "./baseline.js";
import type { Histories } from "./history.js";
import { type RunProblem } from "./problems.js";
import type { Settings } from "./settings.js";
/** All that is known of the base branch. */
export interface Precedent {
    baseline: Baseline | undefined;
    history: Histories;
    settings: Settings;
}
/** The gate's decision. Tests are listed worst first. */
export declare function decide(candidate: RunResult, precedent: Precedent, moreProblems?: RunProblem[]): Decision;
