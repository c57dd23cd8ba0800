import type { RunResult } from "../../result/schema.js";
import type { Classification } from "./classify.js";
import { type Diff } from "./diff.js";
import { type Test } from "./tests.js";
type AbsenceJudge = (before: Test, now: Test | undefined, diff: Diff | undefined) => Classification | undefined;
/** Classifies the baseline's tests that the candidate did not run. Undefined when that is not worth reporting. */
export declare function absenceJudge(candidate: RunResult): AbsenceJudge;
export {};
