import type { RunResult } from "../result/schema.js";
/** The result so far, with one more attempt. An action that the retry never reached keeps its earlier record. */
export declare function mergeAttempt(before: RunResult, retry: RunResult): RunResult;
