import type { RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { mergeAttempt } from "./attempts.js";
import { isKnownFailure } from "./classify.js";
import type { BaseData } from "./decide.js";
import { showsFlakiness } from "./history.js";
import { problemsOf } from "./problems.js";
import { attemptCount, testsOf } from "./tests.js";

/** Names the actions to run again, given the attempts so far. None ends the run. */
export type RetryPolicy = (result: RunResult) => string[];

/** Asks `attempt` for retries until the policy is content, or one of them reaches none of its actions. */
export async function retryAsDue(
  first: RunResult,
  policy: RetryPolicy,
  attempt: (actions: string[], number: number) => Promise<RunResult>,
): Promise<RunResult> {
  let result = first;
  for (let number = 2, due = policy(result); due.length > 0; number++, due = policy(result)) {
    const retry = await attempt(due, number);
    result = mergeAttempt(result, retry);
    if (!retry.actions.some(({ name, status }) => status !== "skip" && due.includes(name))) break;
  }
  return result;
}

/** The gate retries a test that has never passed. A base run retries known failures too, or a flake would become one. */
export function gateRetries({ baseline, history, settings }: BaseData, { isBaseRun = false } = {}): RetryPolicy {
  const before = testsOf((isBaseRun ? undefined : baseline) ?? { actions: [] });
  return (result) => {
    if (isBeyondRetrying(result)) return [];
    const due = [...testsOf(result).values()].filter((test) => {
      if (test.outcome !== "failed" || isKnownFailure(test, before.get(test.name))) return false;
      const allowed = showsFlakiness(history.get(test.name)) ? settings.flakyAttempts : settings.attempts;
      return attemptCount(test.action) < allowed;
    });
    return [...new Set(due.map(({ action }) => action.name))];
  };
}

/** `run --retries N`. The actions that a failure kept from running get their turn behind it. */
export function plainRetries(retries: number): RetryPolicy {
  return (result) => {
    const failed = result.actions.filter(({ status }) => isFailure(status));
    const due = failed.filter((action) => attemptCount(action) <= retries);
    if (due.length === 0 || isBeyondRetrying(result)) return [];
    const stopped = due.length === failed.length ? result.actions.filter(({ skipped }) => skipped === "stopped") : [];
    return [...due, ...stopped].map(({ name }) => name);
  };
}

/** No retry could change the verdict, and a run that harmed the live stack must not get a second go. */
function isBeyondRetrying(result: RunResult): boolean {
  return problemsOf(result).length > 0;
}
