import type { Decision, JudgedTest } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import type { Baseline } from "./baseline.js";
import { type Classification, type Known } from "./classify.js";
import type { Diff } from "./diff.js";
import type { Histories } from "./history.js";
import { type RunProblem } from "./problems.js";
import type { Settings } from "./settings.js";
import { type Test } from "./tests.js";
/** All that is known of the base branch. */
export interface BaseData {
    baseline: Baseline | undefined;
    history: Histories;
    settings: Settings;
    /** The change since a commit, where git can tell. With no commit, since the base. */
    diffSince?(commit: string | null | undefined): Diff | undefined;
}
/** A test's class, with what it rests on. */
export interface Assessment extends Classification, Known {
    /** The baseline's, when the candidate did not run it. */
    test: Test;
    ran: boolean;
    judged: JudgedTest;
}
/** The gate's decision. Tests are listed worst first. */
export declare function decide(candidate: RunResult, baseData: BaseData, moreProblems?: RunProblem[]): Decision;
/** Classifies every test of the candidate and of the baseline. */
export declare function assess(candidate: RunResult, baseData: BaseData, tests?: Map<string, Test>): Assessment[];
/** The history so far, in which a test that was moved or renamed has its new name. */
export declare function historyUnderNewNames(candidate: RunResult, baseData: BaseData): Histories;
