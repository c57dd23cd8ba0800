import { counted } from "../../result/counted.js";
import type { TestClass } from "../../result/decision.js";
import type { ActionResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { withFreshRun } from "./baseline.js";
import type { Diff } from "./diff.js";
import { type FlakeEvidence, flakeEvidence, tally, verdictOn } from "./flakiness.js";
import { failedSoBefore, flakyRuns, showsFlakiness, type TestHistory } from "./history.js";
import { type Comparison, compareFailures, newErrors, quote } from "./same-failure.js";
import { attemptCount, outcomeOf, type Test, testsOf, titleOf } from "./tests.js";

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
export function classify(test: Test, known: Known): Classification {
  if (test.outcome === "flaky") return classifyFlaky(test, known);
  const { before, hasBaseline, diff } = known;
  const ranBefore = before !== undefined && before.outcome !== "skipped";
  const absence = before ? "skipped at the baseline" : hasBaseline ? "not in the baseline" : "there is no baseline";
  if (test.outcome === "passed") {
    if (!ranBefore) return { class: "new", reason: `passes; ${absence}` };
    const wasFailing = before.outcome === "failed" && !passedWhenStored(before);
    return wasFailing
      ? { class: "fixed", reason: "failed at the baseline, and passes now" }
      : { class: "pass", reason: "passes" };
  }
  const attempts = attemptCount(test.record);
  const { status, reason: error } = test.record;
  // The job that merges shards shows no output that would say what the error was.
  const why = test.record === test.action && test.action.shardMs && status === "error" && error ? `: ${error}` : "";
  const spoiled =
    test.record.inPart === "pass" ? ", but passes in a part of the suite, so another case may break it" : "";
  const failed = `${attempts > 1 ? `failed all ${attempts} attempts` : "failed"}${why}${spoiled}`;
  if (!ranBefore) return { class: "new-failure", reason: `${failed}; ${absence}` };
  if (before.outcome !== "failed") {
    if (hasOnlyKnownErrors(test, before))
      return { class: "known-failure", reason: "prints the errors that it does at the baseline" };
    if (test.record === test.action && isFailure(before.action.status) && before.outcome === "passed")
      return { class: "regression", reason: `${failed}; at the baseline only cases of it failed` };
    const rerun = before.record.stored && before.outcome === "passed" ? ", and on the base just now" : "";
    return { class: "regression", reason: `${failed}; passed at the baseline${rerun}` };
  }

  const comparison = compareFailures(test, before, diff);
  if (!comparison.same) {
    return {
      class: "regression",
      reason: `${failed}; it failed at the baseline too, but ${comparison.how}`,
      comparison,
    };
  }
  if (test.record.invented === "file" || test.record.failure?.didNotRun) {
    const reason = "its tests did not run, here or at the baseline, so nothing shows that they still pass";
    return { class: "not-run", reason, comparison };
  }
  const drift = driftOf(before);
  if (drift) return { ...classifyOutage(drift, failed, known), comparison };
  const renamed = before.name === test.name ? "" : `, where it is ${quote(before.name)}`;
  return { class: "known-failure", reason: `fails as it does at the baseline${renamed}`, comparison };
}

/**
 * One commit has two results, so something outside it has changed. That is an outage, or else what was built or
 * deployed from this change before the gate started. No run can tell the two apart.
 */
function classifyOutage(drift: string, failed: string, { diff, excusesOutage }: Known): Classification {
  const seen = `the base ${drift} when it was stored, and fails the same way now`;
  if (excusesOutage || diff?.touchesSource === false) {
    return { class: "known-failure", reason: `${seen}: the cause lies outside the code` };
  }
  const doubt = "an outage, or both runs use something built or deployed from this change";
  const wayOut = "If it is an outage, run the gate on the base again, or set gate.outage: warn";
  return { class: "regression", reason: `${failed}; ${seen}: ${doubt}. ${wayOut}` };
}

/** Whether an action of the base fails now in some way that it did not when it was stored. */
export function hasDrifted(stored: ActionResult, fresh: ActionResult): boolean {
  const tests = testsOf({ actions: [withFreshRun(stored, fresh)] });
  return [...tests.values()].some((test) => test.outcome === "failed" && driftOf(test) !== undefined);
}

/** What the stored result says of a test that fails on the base just now, where that is something else. */
function driftOf(before: Test): string | undefined {
  const { record, action } = before;
  // A hook or a file is reported only when it fails.
  const wasUnreported = !record.stored && record.fresh && action.stored && record.invented;
  if (passedWhenStored(before) || wasUnreported) return "passed";
  if (!record.stored) return record.fresh && action.stored?.status === "pass" ? "passed" : undefined;
  if (!record.stored.failure) return undefined;
  // The words of a failure may differ between machines, so only its place and its ending count.
  const now = { ...before, record: { ...record, stored: undefined } };
  const then = compareFailures(now, { ...before, record: record.stored }, undefined);
  return then.same || then.inText ? undefined : "failed in another way";
}

/** What is wrong with a command apart from its failed cases, which may all have an excuse. */
export function classifyCommand({ action }: Test, before: Test | undefined): Classification | undefined {
  // A result of the first release does not say what else its command printed.
  const isUnknown = !before?.action.tests || (isFailure(before.action.status) && !before.action.otherErrors);
  const [error] = isUnknown ? [] : newErrors(action, before.action);
  if (error !== undefined) {
    const reason = `apart from its failed cases, it has an error that the baseline does not have: ${quote(error)}`;
    return { class: "regression", reason };
  }
  if (!action.stoppedEarly) return undefined;
  return {
    class: "not-run",
    reason:
      "it stopped at a failure, so later tests or commands did not run: drop -x or --bail, and give a command after && an action of its own",
  };
}

/** Whether the change brings this test. Where there is no baseline, its title is among the added lines. */
export function isNewTest(test: Test, { before, hasBaseline, diff }: Known): boolean {
  if (test.record.invented || before) return false;
  return hasBaseline || Boolean(diff?.addsText(titleOf(test.record)));
}

/** Whether the baseline ran this test with the very same code. */
export function isUntouched({ before, diff }: Known): boolean {
  return before !== undefined && diff?.touchesCode === false;
}

function classifyFlaky(test: Test, known: Known): Classification {
  const { history, before } = known;
  const { failures, runs } = tally(test.record.attempts ?? []);
  const now = `failed ${failures || 1} of ${Math.max(2, runs)} attempts`;
  // A history of the first release does not say how it failed.
  if (history && showsFlakiness(history) && (!history.failures || failedSoBefore(test, history))) {
    return {
      class: "flaky",
      reason: `${now}; known to be flaky: it failed in ${flakyRuns(history)} of its last ${history.outcomes.length} runs`,
    };
  }
  if (isUntouched(known)) return { class: "flaky", reason: `${now}; the change edits no code` };
  const flake = flakeEvidence(test, before, { history, isNew: isNewTest(test, known) });
  const onBase = flake?.base.runs
    ? `the base failed ${flake.base.failures} of ${counted(flake.base.runs, "attempt")}`
    : "";
  const verdict = flake && verdictOn(flake);
  if (!flake || verdict !== "worse") {
    const doubt = verdict === "unsettled" ? "; it may be a new race, but the repeats ended before they could tell" : "";
    return { class: "flaky", reason: `${now}; ${onBase || "history shows no such flake"}${doubt}`, flake };
  }
  const stored = flake.passes > 0 ? `no such flake in ${counted(flake.passes, "stored run")}` : "";
  const against = flake.isNew ? "it is a new test" : [onBase, stored].filter(Boolean).join(", and had ");
  return { class: "new-flake", reason: `${now}; ${against}`, flake };
}

function passedWhenStored({ record: { stored } }: Test): boolean {
  return stored !== undefined && outcomeOf(stored) !== "failed" && outcomeOf(stored) !== "skipped";
}

/** The change fixed the last failing case of a command that has another, older complaint. */
function hasOnlyKnownErrors({ record, action }: Test, before: Test): boolean {
  const printed = action.otherErrors?.some((line) => !line.startsWith("exit code"));
  return record === action && printed === true && newErrors(action, before.action).length === 0;
}
