import { isDeepStrictEqual } from "node:util";
import type { TestClass } from "../../result/decision.js";
import { isFailure } from "../../result/status.js";
import { showsFlakiness, type TestHistory } from "./history.js";
import { attemptCount, type Test } from "./tests.js";

export interface Classification {
  class: TestClass;
  reason: string;
}

/** The class of a test that ran. `before` is the same test at the baseline. */
export function classify(
  test: Test,
  known: { before: Test | undefined; history: TestHistory | undefined; hasBaseline: boolean },
): Classification {
  const { before, history, hasBaseline } = known;
  if (test.outcome === "flaky") return { class: "flaky", reason: flakyReason(test, history) };
  const ranBefore = before !== undefined && before.outcome !== "skipped";
  const absence = before ? "skipped at the baseline" : hasBaseline ? "not in the baseline" : "there is no baseline";
  if (test.outcome === "passed") {
    if (!ranBefore) return { class: "new", reason: `passes; ${absence}` };
    if (before.outcome === "failed") return { class: "fixed", reason: "failed at the baseline, and passes now" };
    return { class: "pass", reason: "passes" };
  }
  if (isKnownFailure(test, before)) return { class: "known-failure", reason: "fails as it does at the baseline" };
  const attempts = attemptCount(test.record);
  const failed = attempts > 1 ? `failed all ${attempts} attempts` : "failed";
  if (!ranBefore) return { class: "new-failure", reason: `${failed}; ${absence}` };
  return { class: "regression", reason: `${failed}; ${difference(test, before)}` };
}

export function isKnownFailure(test: Test, before: Test | undefined): boolean {
  if (before?.outcome !== "failed" || definitionChanged(test, before)) return false;
  const [now, then] = [test.record, before.record];
  return now.signature && then.signature
    ? now.signature === then.signature
    : isDeepStrictEqual(now.actual, then.actual);
}

export function definitionChanged(test: Test, before: Test): boolean {
  const [now, then] = [definitionOf(test), definitionOf(before)];
  if (now && then) return now !== then;
  // Another runner's results have no hash, but they may say what was expected.
  const expectations = [test.record.expected, before.record.expected];
  return !now && !then && !expectations.includes(undefined) && !isDeepStrictEqual(expectations[0], expectations[1]);
}

function definitionOf({ record, action }: Test): string | undefined {
  return record.definition ?? action.definition;
}

function difference(test: Test, before: Test): string {
  if (before.outcome !== "failed") return "passed at the baseline";
  return definitionChanged(test, before)
    ? "it failed at the baseline too, but its definition has changed"
    : "it failed at the baseline too, but in another way";
}

function flakyReason({ record }: Test, history: TestHistory | undefined): string {
  const failures = record.attempts?.filter(({ status }) => isFailure(status)).length || 1;
  const now = `failed ${failures} of ${Math.max(2, attemptCount(record))} attempts`;
  if (!history || !showsFlakiness(history)) return `${now}; history shows no earlier flakiness`;
  const unsteady = history.outcomes.replaceAll(/[ps]/g, "").length;
  return `${now}; known to be flaky: it failed in ${unsteady} of its last ${history.outcomes.length} runs`;
}
