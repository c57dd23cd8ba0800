import type { RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { canNarrow, mergeAttempt, type Rerun } from "./attempts.js";
import { problemsOf } from "./problems.js";
import { attemptCount } from "./tests.js";

/** `run --retries N`: retries what failed, until it passes or a retry reaches none of its actions. */
export async function retryFailures(
  first: RunResult,
  retries: number,
  attempt: (rerun: Rerun) => Promise<RunResult>,
): Promise<RunResult> {
  let result = first;
  for (let due = dueIn(result, retries); due; due = dueIn(result, retries)) {
    const { actions } = due;
    const retry = await attempt(due);
    result = mergeAttempt(result, retry, due);
    if (!retry.actions.some(({ name, status }) => status !== "skip" && actions.includes(name))) break;
  }
  return result;
}

/** The failed actions, and those that a failure kept from running. */
function dueIn(result: RunResult, retries: number): Rerun | undefined {
  const failed = result.actions.filter(({ status }) => isFailure(status));
  const due = failed.filter((action) => attemptCount(action) <= retries);
  // No retry could change the verdict after a problem, and a run that harmed the live stack must not run again.
  if (due.length === 0 || problemsOf(result).length > 0) return undefined;
  const stopped = due.length === failed.length ? result.actions.filter(({ skipped }) => skipped === "stopped") : [];
  const cases = due.filter(canNarrow).map(({ name, tests = [] }) => {
    return [name, tests.filter(({ status }) => isFailure(status)).map((test) => test.name)];
  });
  return { actions: [...due, ...stopped].map(({ name }) => name), cases: Object.fromEntries(cases) };
}
