import type { Decision, JudgedTest, TestClass } from "../../result/decision.js";
import type { ActionResult, RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { TEST_CLASSES } from "../../result/vocabulary.js";
import { absenceJudge } from "./absent.js";
import type { Baseline } from "./baseline.js";
import { type Classification, classify, classifyCommand, type Known } from "./classify.js";
import type { Diff } from "./diff.js";
import type { Histories } from "./history.js";
import { matchWithBaseline } from "./identity.js";
import { alignNamesakes } from "./namesakes.js";
import { problemsOf, type RunProblem } from "./problems.js";
import { applyQuarantine } from "./quarantine.js";
import { definitionChanged } from "./same-failure.js";
import type { Settings } from "./settings.js";
import { type BaseRecord, type Test, testsOf } from "./tests.js";
import { warningsAbout } from "./warnings.js";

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

const BLOCKING: readonly TestClass[] = ["regression", "new-failure", "new-flake", "not-run"];

/** The gate's decision. Tests are listed worst first. */
export function decide(candidate: RunResult, baseData: BaseData, moreProblems: RunProblem[] = []): Decision {
  const now = testsOf(candidate);
  const tests = assess(candidate, baseData, now).map(({ judged }) => judged);
  tests.sort((one, other) => TEST_CLASSES.indexOf(one.class) - TEST_CLASSES.indexOf(other.class));
  const problems = problemsOf(candidate, moreProblems);
  const blocked = problems.length > 0 || tests.some(({ blocking }) => blocking);
  if (!blocked && nothingRan(candidate, now)) problems.push({ status: "error", message: "every action was skipped" });
  const { baseline } = baseData;
  return {
    decision: problems.some(({ status }) => status === "error") ? "error" : blocked ? "block" : "pass",
    baseline: baseline
      ? { commit: baseline.commit, slot: baseline.slot, endedAt: baseline.endedAt, from: baseline.from }
      : null,
    tests,
    problems: problems.map(({ message }) => message),
    warnings: [
      ...warningsAbout(now, tests, baseData.history),
      ...applyQuarantine([], baseData.settings.quarantine, candidate.startedAt).warnings,
    ],
  };
}

/** Classifies every test of the candidate and of the baseline. */
export function assess(candidate: RunResult, baseData: BaseData, tests = testsOf(candidate)): Assessment[] {
  const { baseline, history, settings } = baseData;
  const now = [...tests.values()];
  const baseActions = alignedActions(baseline, candidate);
  const then = [...testsOf({ actions: [...baseActions.values()] }).values()];
  const diffOf = (before?: Test): Diff | undefined => baseData.diffSince?.(before?.action.commit ?? baseline?.commit);
  const { earlier, later } = matchWithBaseline(now, then, diffOf);
  const knownOf = (test: Test, before: Test | undefined): Known => ({
    before,
    history: history.get(test.name) ?? (before && history.get(before.name)) ?? formerHistory(test, history),
    diff: diffOf(before),
    hasBaseline: baseline !== undefined,
    excusesOutage: settings.outage === "warn" || (settings.outage === "auto" && !baseline?.followsOtherWork),
  });
  const assessments: Assessment[] = [];
  const add = (test: Test, known: Known, classification: Classification, ran: boolean): void => {
    const { class: kind, reason } = classification;
    const changed = ran && known.before !== undefined && definitionChanged(test, known.before);
    const judged: JudgedTest = {
      name: test.name,
      class: kind,
      blocking: BLOCKING.includes(kind) || (kind === "removed" && settings.removed === "block"),
      reason: changed && kind !== "regression" ? `${reason}; its definition has changed` : reason,
      action: test.action.name,
      outcomes: known.history?.outcomes,
      definitionChanged: changed || undefined,
    };
    assessments.push(Object.assign({ test, ran, judged }, known, classification));
  };

  const quarantined = (all: Assessment[]): Assessment[] => {
    const judged = applyQuarantine(
      all.map((each) => each.judged),
      settings.quarantine,
      candidate.startedAt,
    ).tests;
    return all.map((each, index) =>
      each.judged === judged[index] ? each : { ...each, judged: judged[index] ?? each.judged },
    );
  };

  for (const test of now) {
    if (test.outcome === "skipped") continue;
    const known = knownOf(test, earlier.get(test) ?? unreported(test, baseActions.get(test.action.name)));
    add(test, known, classify(test, known), true);
  }
  const judgeAbsence = absenceJudge(candidate);
  for (const before of then) {
    const test = later.get(before);
    const classification = test && test.outcome !== "skipped" ? undefined : judgeAbsence(before, test, diffOf(before));
    if (classification) add(before, knownOf(before, before), classification, false);
  }
  const blocked = new Set(
    quarantined(assessments)
      .filter(({ judged }) => judged.blocking)
      .map(({ judged }) => judged.action),
  );
  for (const action of candidate.actions) {
    if (!isFailure(action.status) || tests.has(action.name) || blocked.has(action.name)) continue;
    const test: Test = { name: action.name, action, record: action, outcome: "failed" };
    const known = knownOf(test, unreported(test, baseActions.get(action.name)));
    const classification = classifyCommand(test, known.before);
    if (classification) add(test, known, classification, true);
  }
  return quarantined(assessments);
}

/** The history so far, in which a test that was moved or renamed has its new name. */
export function historyUnderNewNames(candidate: RunResult, baseData: BaseData): Histories {
  const entries = assess(candidate, baseData).flatMap(({ test, history, ran }) =>
    ran && history ? [[test.name, history] as const] : [],
  );
  return new Map([...baseData.history, ...entries]);
}

function alignedActions(baseline: Baseline | undefined, candidate: RunResult): Map<string, ActionResult> {
  const casesNow = new Map(candidate.actions.map(({ name, tests }) => [name, tests]));
  const actions = new Map<string, ActionResult>();
  for (const [index, action] of (baseline?.actions ?? []).entries()) {
    const now = casesNow.get(action.name);
    const aligned = action.tests && now ? { ...action, tests: alignNamesakes(action.tests, now) } : action;
    actions.set(actions.has(action.name) ? `${action.name}\n${index}` : action.name, aligned);
  }
  return actions;
}

/** A command, hook or file is a test only when it fails. Where the base's action ran without it, it passed. */
function unreported({ name, record, action }: Test, then: Test["action"] | undefined): Test | undefined {
  if (!then || (record !== action && (!record.invented || !then.tests))) return undefined;
  const isWhole = !then.partial;
  const attempts = then.attempts?.map(({ durationMs }) => ({ status: "pass" as const, durationMs }));
  const { durationMs, definition, fresh } = then;
  const passed: BaseRecord = { name, status: "pass", durationMs, definition, attempts, fresh: fresh && isWhole };
  return { name, action: then, record: passed, outcome: "passed" };
}

function formerHistory({ action, record }: Test, history: Histories): Known["history"] {
  return record.formerName === undefined ? undefined : history.get(`${action.name} > ${record.formerName}`);
}

/** One shard may have nothing to do: that is for the merged result to say. */
function nothingRan({ verdict, shard }: RunResult, tests: Map<string, Test>): boolean {
  if ((shard?.total ?? 1) > 1 || [...tests.values()].some(({ outcome }) => outcome !== "skipped")) return false;
  return verdict === "skip" || tests.size > 0;
}
