import type { ActionResult, RunResult, TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";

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
export function testsOf({ actions }: Pick<RunResult, "actions">): Map<string, Test> {
  const tests = new Map<string, Test>();
  const distinct = distinctNames(tests);
  const add = (given: string, action: ActionResult, record: TestResult): void => {
    const name = distinct(given);
    tests.set(name, { name, action, record, outcome: outcomeOf(record) });
  };
  for (const action of actions) {
    if (countsAsTest(action)) add(action.name, action, action);
    for (const record of action.tests ?? []) add(`${action.name} > ${record.name}`, action, record);
  }
  return tests;
}

/** An action's cases alone. */
export function casesOf(action: ActionResult): Test[] {
  return [...testsOf({ actions: [action] }).values()].filter(({ record }) => record !== action);
}

/** The last part of a case's name, which stays when its file or class is renamed. */
export function titleOf({ name, plainName = name }: TestResult): string {
  return plainName.split(" > ").at(-1) ?? name;
}

export function outcomeOf({ status, attempts }: TestResult): Outcome {
  const failed = isFailure(status) || attempts?.some((attempt) => isFailure(attempt.status));
  const passed = status === "pass" || attempts?.some((attempt) => attempt.status === "pass");
  if (failed) return passed ? "flaky" : "failed";
  return passed ? "passed" : "skipped";
}

export function attemptCount({ attempts }: TestResult): number {
  return attempts?.length || 1;
}

/** Numbers a name that is taken already, so that one test cannot hide behind its namesake. */
export function distinctNames(taken: { has(name: string): boolean }): (name: string) => string {
  const uses = new Map<string, number>();
  return (given) => {
    if (!taken.has(given)) return given;
    let use = (uses.get(given) ?? 1) + 1;
    while (taken.has(`${given} (${use})`)) use++;
    uses.set(given, use);
    return `${given} (${use})`;
  };
}

/** An action with cases counts as a test of its own only when it fails in a way that no case shows. */
function countsAsTest(action: ActionResult): boolean {
  const cases = action.tests ?? [];
  if (cases.length === 0 || action.status === "error") return true;
  if (action.status === "fail") return !cases.some(({ status }) => isFailure(status));
  return outcomeOf(action) === "flaky" && !cases.some((record) => outcomeOf(record) === "flaky");
}
