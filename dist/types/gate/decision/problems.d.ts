import type { RunResult } from "../../result/schema.js";
/** Something wrong with a run apart from its tests. No baseline excuses one. */
export interface RunProblem {
    status: "fail" | "error";
    message: string;
}
/** `known` are problems that the result cannot show, such as a missing shard. */
export declare function problemsOf(result: RunResult, known?: RunProblem[]): RunProblem[];
/** False when something ended the run before its actions could start. */
export declare function reachedTests({ phases, interrupted }: RunResult): boolean;
