import type { ActionResult, RunResult, TestResult } from "../result/schema.js";
/** What all of a test's attempts on one commit add up to. */
export type Outcome = "passed" | "failed" | "flaky" | "skipped";
/** What the gate compares: an action, or one of its JUnit cases. */
export interface Test {
    /** An action's name, or `ACTION > CASE`. */
    name: string;
    action: ActionResult;
    /** The case, or the action again. */
    record: TestResult;
    outcome: Outcome;
}
/** A result's tests by name, in its order. */
export declare function testsOf({ actions }: Pick<RunResult, "actions">): Map<string, Test>;
/** Finds a test among a baseline's. An action is found even where its cases spoke for it then. */
export declare function counterparts(baseline: Pick<RunResult, "actions"> | undefined): (test: Test) => Test | undefined;
export declare function outcomeOf({ status, attempts }: TestResult): Outcome;
export declare function attemptCount({ attempts }: TestResult): number;
/** Numbers a name that is taken already, so that one test cannot hide behind its namesake. */
export declare function distinctNames(taken: {
    has(name: string): boolean;
}): (name: string) => string;
