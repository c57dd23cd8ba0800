import type { PhaseResult, RunResult } from "../../result/schema.js";
/** Of each phase, the run that fared worst in it, with the worse findings of the others. The first wins a tie. */
export declare function mergePhases(runs: PhaseResult[][]): PhaseResult[];
/** Brings the test phase's status and the verdict in line with the result's actions. */
export declare function settle(result: RunResult): RunResult;
