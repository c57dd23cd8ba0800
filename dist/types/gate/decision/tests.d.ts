import type { ActionResult, RunResult, TestResult } from "../../result/schema.js";
/** What all of a test's attempts on one commit add up to. */
export type Outcome = "passed" | "failed" | "flaky" | "skipped";
/** Where a baseline's record comes from. */
export interface Origin<Record> {
    /** From a run of the base on the spot. */
    fresh?: boolean;
    /** Beside a fresh record, the stored one of the same commit. */
    stored?: Record;
    /** The commit, where it is not the baseline's. */
    commit?: string | null;
}
export type BaseRecord = TestResult & Origin<TestResult>;
/** What the gate compares: an action, or one of its JUnit cases. */
export interface Test {
    /** An action's name, or `ACTION > CASE`. */
    name: string;
    action: ActionResult & Origin<ActionResult>;
    /** The case, or the action again. */
    record: BaseRecord;
    outcome: Outcome;
}
/** A result's tests by name, in its order. */
export declare function testsOf({ actions }: Pick<RunResult, "actions">): Map<string, Test>;
/** An action's cases alone. */
export declare function casesOf(action: ActionResult): Test[];
/** The last part of a case's name, which stays when its file or class is renamed. */
export declare function titleOf({ name, plainName }: TestResult): string;
export declare function outcomeOf({ status, attempts }: TestResult): Outcome;
export declare function attemptCount({ attempts }: TestResult): number;
/** Numbers a name that is taken already, so that one test cannot hide behind its namesake. */
export declare function distinctNames(taken: {
    has(name: string): boolean;
}): (name: string) => string;
