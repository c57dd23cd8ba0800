import type { TestClass } from "../../result/decision.js";
import type { ActionResult } from "../../result/schema.js";
import type { Diff } from "./diff.js";
import { type FlakeEvidence } from "./flakiness.js";
import { type TestHistory } from "./history.js";
import { type Comparison } from "./same-failure.js";
import { type Test } from "./tests.js";
export interface Classification {
    class: TestClass;
    reason: string;
    /** When it failed on both sides. */
    comparison?: Comparison;
    /** When it is flaky, and was not known to be. */
    flake?: FlakeEvidence;
}
/** What is known about one test. `before` is the same test at the baseline. */
export interface Known {
    before: Test | undefined;
    history: TestHistory | undefined;
    diff: Diff | undefined;
    hasBaseline: boolean;
    /** False when something that the tests reach outside their run may have been made from the change. */
    excusesOutage: boolean;
}
/** The class of a test that ran. */
export declare function classify(test: Test, known: Known): Classification;
/** Whether an action of the base fails now in some way that it did not when it was stored. */
export declare function hasDrifted(stored: ActionResult, fresh: ActionResult): boolean;
/** What is wrong with a command apart from its failed cases, which may all have an excuse. */
export declare function classifyCommand({ action }: Test, before: Test | undefined): Classification | undefined;
/** Whether the change brings this test. Where there is no baseline, its title is among the added lines. */
export declare function isNewTest(test: Test, { before, hasBaseline, diff }: Known): boolean;
/** Whether the baseline ran this test with the very same code. */
export declare function isUntouched({ before, diff }: Known): boolean;
