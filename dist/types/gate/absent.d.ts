import type { RunResult } from "../result/schema.js";
import type { Ruling } from "./classify.js";
import type { Test } from "./tests.js";
/** Rules on the baseline's tests that the candidate did not run. Undefined when there is nothing to hold against it. */
export declare function absenceJudge(candidate: RunResult): (before: Test, now: Test | undefined) => Ruling | undefined;
