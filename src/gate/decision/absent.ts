import type { ActionResult, RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { hasSelection, isPartial } from "./baseline.js";
import type { Classification } from "./classify.js";
import { reachedTests } from "./problems.js";
import type { Test } from "./tests.js";

/** Rules on the baseline's tests that the candidate did not run. Undefined when there is nothing to hold against it. */
export function absenceJudge(
  candidate: RunResult,
): (before: Test, now: Test | undefined) => Classification | undefined {
  const actions = new Map(candidate.actions.map((action) => [action.name, action]));
  const partial = isPartial(candidate);
  const selected = hasSelection(candidate);
  const reached = reachedTests(candidate);

  return (before, now) => {
    const action = actions.get(before.action.name);
    if (!action) {
      if (partial) return undefined;
      return reached ? gone() : notRun(before, "the run ended before its tests");
    }
    if (!now && action.status !== "skip") return vanished(before, action);
    const skip = now?.record ?? action;
    const isCase = skip !== action;
    if (before.outcome === "skipped" || skip.skipped === "no-live-stack") return undefined;
    if (skip.skipped === "declared" || isCase) {
      return { class: "removed", reason: skip.reason ? `now skipped: ${skip.reason}` : "now skipped" };
    }
    // Another runner lists the actions that a selection left out.
    if (selected && skip.skipped === undefined && reached) return undefined;
    return notRun(before, skip.reason ?? "it was skipped");
  };
}

/** The action ran, and this test was not among its results. */
function vanished(before: Test, action: ActionResult): Classification | undefined {
  if (before.record === before.action) {
    const fixed = before.outcome === "failed" && action.status === "pass";
    return fixed ? { class: "fixed", reason: "failed at the baseline, and passes now" } : undefined;
  }
  const crashed = action.status === "error" || (isFailure(action.status) && !action.tests?.length);
  return crashed ? notRun(before, `${action.name} ended without reporting it`) : gone();
}

function gone(): Classification {
  return { class: "removed", reason: "in the baseline, and gone now" };
}

function notRun(before: Test, why: string): Classification | undefined {
  if (before.outcome !== "passed" && before.outcome !== "flaky") return undefined;
  return { class: "not-run", reason: `passed at the baseline, and did not run: ${why}` };
}
