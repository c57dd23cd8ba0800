import type { ActionResult, RunResult } from "../../result/schema.js";
import { canNarrow, casesBesideHook, mergeAttempt, type Rerun } from "./attempts.js";
import { hasSelection, withBaseRun } from "./baseline.js";
import { isNewTest, isUntouched } from "./classify.js";
import { type Assessment, assess, type BaseData } from "./decide.js";
import { nextRepeat } from "./flakiness.js";
import { failedSoBefore, flakeRate, showsFlakiness } from "./history.js";
import { problemsOf } from "./problems.js";
import { attemptCount, casesOf, outcomeOf, type Test } from "./tests.js";

/** Runs what the gate asks for. The pipeline starts stacks, and the benchmark simulates them. */
export interface Runner {
  /** One more attempt of the change. `isRepeat` when it is about flakiness rather than a failure. */
  change(rerun: Rerun, isRepeat: boolean): Promise<RunResult>;
  /** One more attempt of the base, or of all of it. Resolves to `result` with the evidence so far as its `baseRun`. */
  base(result: RunResult, rerun: Rerun | undefined): Promise<RunResult>;
  /** Whether an attempt of the base could be evidence about this action. */
  canRunBase(action: string): boolean;
  /** Whether the action can run single cases. */
  hasRerun(action: string): boolean;
  nowMs(): number;
}

/** The one run that would tell most about a test. */
interface Need {
  side: "change" | "base";
  /** Under its name on that side. */
  test: Test;
  /** `whole`: its whole action. `context`: with the cases just before it, which may be what breaks it. */
  scope: "whole" | "context" | "alone";
  /** It counts against `repeatBudget`. */
  isRepeat?: boolean;
}

interface Situation {
  baseData: BaseData;
  onBaseBranch: boolean;
  runner: Runner;
  /** The stored baseline is of the very commit that the change is compared with. */
  isStoredAtBase: boolean;
  canAskBase(assessment: Assessment): boolean;
}

const NEW_TEST_ATTEMPTS = 6;
/** Attempts on each side before a difference in a failure's text is believed. */
const NOISE_ATTEMPTS = 6;
/** A known flake that fails every attempt gets more while the chance of that is above this. */
const BAD_LUCK = 1e-5;
const SMALL_SUITE = 50;
/** After this many stored passes in a row, a first flake is no likelier than a case that another breaks. */
const STEADY = /p{10}$/;
const CONTEXT = { share: 0.1, most: 50 };

/** Runs the change again, and the base, until more runs would not alter the decision or the budget is spent. */
export async function investigate(
  first: RunResult,
  baseData: BaseData,
  runner: Runner,
  { onBaseBranch = false, isStoredAtBase = baseData.baseline?.from === "base" } = {},
): Promise<RunResult> {
  /** How many attempts a test had when it was last asked for. If it has no more since, asking again is no use. */
  const asked = new Map<string, number>();
  const keyOf = (side: Need["side"], { name }: Test, scope?: Need["scope"]): string =>
    `${side} ${side === "change" && scope === "whole"} ${name}`;
  const runsOf = (side: Need["side"], { test, before, ran }: Assessment): number =>
    side === "base"
      ? baseRuns(before, ran)
      : attemptCount((ran ? test.record : actionNow(result, test)) ?? test.action);
  const isStalled = (side: Need["side"], each: Assessment, scope?: Need["scope"]): boolean =>
    asked.get(keyOf(side, each.test, scope)) === runsOf(side, each);
  const canAskBase = (each: Assessment): boolean =>
    runner.canRunBase(each.test.action.name) && !isStalled("base", each);
  const situation = { baseData, onBaseBranch, runner, isStoredAtBase, canAskBase };
  let result = first;
  let leftMs = baseData.settings.repeatBudget * 1000;
  let wantsAllOfBase = !isStoredAtBase;

  // No retry could change the verdict after a problem, and a run that harmed the live stack must not run again.
  const goesOn = (): boolean => problemsOf(result).length === 0;
  if (wantsAllOfBase && runner.canRunBase("") && goesOn() && mayLoseTests(result, baseData)) {
    result = await runner.base(result, undefined);
    wantsAllOfBase = false;
  }
  while (goesOn()) {
    const assessments = assess(result, { ...baseData, baseline: withBaseRun(baseData.baseline, result.baseRun) });
    const isBlocked = assessments.some((each) => each.judged.blocking && each.class !== "new-flake");
    const wanted = assessments.flatMap((each) => {
      const need = needOf(each, result, situation) ?? (isBlocked ? undefined : repeatOf(each, situation));
      return need && !isStalled(need.side, each, need.scope) && (!need.isRepeat || leftMs > 0)
        ? [{ ...need, each }]
        : [];
    });
    const rank = ({ side, isRepeat }: Need): number => (isRepeat ? 2 : 0) + (side === "base" ? 1 : 0);
    const next = wanted.toSorted((one, other) => rank(one) - rank(other))[0];
    if (!next) break;
    const { side, isRepeat = false } = next;
    const needs = wanted.filter((need) => rank(need) === rank(next));
    for (const { each, scope } of needs) asked.set(keyOf(side, each.test, scope), runsOf(side, each));

    const started = runner.nowMs();
    const rerun = rerunOf(needs, assessments);
    if (side === "change") result = mergeAttempt(result, await runner.change(rerun, isRepeat), rerun);
    else {
      result = await runner.base(result, wantsAllOfBase ? undefined : rerun);
      wantsAllOfBase = false;
    }
    if (isRepeat) leftMs -= runner.nowMs() - started;
  }
  return result;
}

/** Only the base can tell whether a green change has lost tests. */
function mayLoseTests(result: RunResult, { settings, baseline, diffSince }: BaseData): boolean {
  if (hasSelection(result)) return false;
  const hasCases = result.actions.some(({ tests }) => tests);
  // node:test reports a file that quit early as one passing case.
  const hasEmptyFile = result.actions.some(({ tests }) => tests?.some(({ invented }) => invented === "file"));
  const isSuspect = hasEmptyFile || (hasCases && diffSince?.(undefined)?.mayHideTests === true);
  return settings.removed === "block" || (!baseline && isSuspect);
}

/** What it takes to blame the change for a test, or to excuse it. */
function needOf(each: Assessment, result: RunResult, situation: Situation): Need | undefined {
  const { test, before, ran, judged, comparison } = each;
  const { baseData, onBaseBranch, isStoredAtBase, runner } = situation;
  if (!ran) return judged.blocking && each.class === "not-run" ? needOfAbsent(each, result, situation) : undefined;
  if (test.outcome !== "failed") return undefined;

  const allowed = wasFlaky(each) ? baseData.settings.flakyAttempts : baseData.settings.attempts;
  const runs = Math.min(attemptCount(test.record), attemptCount(test.action));
  const onBase = baseRuns(before, true);
  const mayAsk =
    judged.class !== "quarantined" &&
    situation.canAskBase(each) &&
    (before ? before.outcome !== "skipped" : !isStoredAtBase && !result.baseRun);
  const askBase = (scope: Need["scope"]): Need => ({ side: "base", test: before ?? test, scope });
  // A case may be unable to pass without the ones before it, or fail only after them.
  const isLast = runs === allowed - 1 && runs > 1;
  const retry: Need = { side: "change", test, scope: isLast || test.record.inPart ? "whole" : "context" };

  if (mayAsk && onBase === 0) {
    const isExcused = comparison?.same && !comparison.assumed && isStoredAtBase;
    // A retry is cheaper than a run of the base. One is kept for afterwards, in case an outage ends in between.
    const retriesFirst = !comparison?.same && (isStoredAtBase || runner.hasRerun(test.action.name));
    if (retriesFirst && runs < Math.max(allowed - 1, Math.min(allowed, 2))) return retry;
    if (!isExcused) return askBase("context");
  }
  // A flake of the base must not pass for a known failure, nor a case that fails only when it is run alone.
  const stored = before?.record.stored;
  const isConfirmed = comparison?.same && stored !== undefined && outcomeOf(stored) === "failed";
  if (
    mayAsk &&
    onBase > 0 &&
    before?.outcome === "failed" &&
    !isConfirmed &&
    (onBase < allowed || before.action.partial)
  ) {
    return askBase(before.action.partial ? "whole" : "context");
  }
  // On the base branch a known failure is retried too, since this result will excuse later changes.
  if (runs < allowed && (judged.blocking || onBaseBranch)) return retry;
  const mayBeLuck = runs < 2 * allowed && flakeRate(each.history) ** runs > BAD_LUCK;
  if (judged.blocking && mayBeLuck && failedSoBefore(test, each.history)) return { ...retry, isRepeat: true };
  if (!judged.blocking || comparison?.same !== false || !comparison.inText) return undefined;
  if (mayAsk && onBase < NOISE_ATTEMPTS) return { ...askBase("context"), isRepeat: true };
  return runs < NOISE_ATTEMPTS ? { ...retry, isRepeat: true } : undefined;
}

function wasFlaky({ history, before }: Assessment): boolean {
  return showsFlakiness(history) || before?.outcome === "flaky";
}

/**
 * A case that fails in the suite and passes in a part of it is a flake, or else another case breaks it. Only a whole
 * run tells which, and that doubles the cost of a flake. So it takes a reason to suspect the second, or a small suite.
 */
function mayBeSpoiled(each: Assessment): boolean {
  const { ran, test, before, history, diff } = each;
  if (!ran || test.outcome !== "failed" || (wasFlaky(each) && failedSoBefore(test, history))) return false;
  if (before?.outcome === "failed") return true;
  if (isUntouched(each)) return false;
  const isSurprise = wasFlaky(each) || STEADY.test(history?.outcomes ?? "");
  return isSurprise || diff?.editsTests === true || (test.action.tests ?? []).length <= SMALL_SUITE;
}

function needOfAbsent(each: Assessment, result: RunResult, situation: Situation): Need | undefined {
  const { test } = each;
  const action = actionNow(result, test);
  if (!action) return undefined;
  const mayRecover = outcomeOf(action) === "failed" && attemptCount(action) < situation.baseData.settings.attempts;
  if (mayRecover) return { side: "change", test: { ...test, action }, scope: "whole" };
  const isConfirmed = test.record.fresh || baseRuns(test, false) >= 2;
  return !isConfirmed && situation.canAskBase(each) ? { side: "base", test, scope: "whole" } : undefined;
}

/** What it takes to tell whether the change makes a test flaky. */
function repeatOf(each: Assessment, situation: Situation): Need | undefined {
  const { test, before, flake } = each;
  if (each.class === "new" && !situation.onBaseBranch && isNewTest(test, each)) {
    const isDue = attemptCount(test.record) < NEW_TEST_ATTEMPTS;
    return isDue ? { side: "change", test, scope: "alone", isRepeat: true } : undefined;
  }
  const side = flake && each.judged.class !== "quarantined" && nextRepeat(flake, situation.canAskBase(each));
  return side ? { side, test: side === "base" ? (before ?? test) : test, scope: "alone", isRepeat: true } : undefined;
}

function baseRuns(before: Test | undefined, ran: boolean): number {
  const record = ran ? before?.record : before?.action;
  return record?.fresh ? attemptCount(record) : 0;
}

function actionNow({ actions }: RunResult, test: Test): ActionResult | undefined {
  return actions.find(({ name }) => name === test.action.name);
}

function rerunOf(needs: Need[], assessments: Assessment[]): Rerun {
  const actions = new Map(needs.map(({ test: { action } }) => [action.name, action]));
  const added = new Set(
    assessments.filter((each) => each.class === "new" && isNewTest(each.test, each)).map(({ test }) => test.name),
  );
  const cases = [...actions].flatMap(([name, action]) => {
    const own = needs.filter(({ test }) => test.action.name === name);
    const needsAll = own.some(
      ({ scope, test: { record } }) =>
        scope === "whole" ||
        record === action ||
        (record.invented && (scope !== "alone" || casesBesideHook(record, action).length === 0)),
    );
    const chosen = needsAll || !canNarrow(action) ? [] : casesFor(own, action, added);
    return chosen.length > 0 ? [[name, chosen] as const] : [];
  });
  return {
    actions: [...actions.keys()],
    cases: Object.fromEntries(cases),
    tests: new Set(needs.map(({ test }) => test.name)),
    mayBeSpoiled: new Set(
      needs[0]?.side === "change" ? assessments.filter(mayBeSpoiled).map(({ test }) => test.name) : [],
    ),
  };
}

/** The needed cases, and as their context the new cases and the tenth of the suite before them. */
function casesFor(needs: Need[], action: ActionResult, added: Set<string>): string[] {
  const scopes = new Map(needs.map(({ test, scope }) => [test.name, scope]));
  const cases = casesOf(action).filter(({ outcome, record }) => outcome !== "skipped" && !record.invented);
  const withContext = needs.filter(({ scope }) => scope === "context").length;
  const each = Math.floor(Math.min(cases.length * CONTEXT.share, CONTEXT.most) / Math.max(1, withContext));
  const forHooks = new Set(needs.flatMap(({ test }) => casesBesideHook(test.record, action)));
  let left = 0;
  const chosen = cases.toReversed().filter(({ name, record }) => {
    const isContext = left-- > 0 || (withContext > 0 && added.has(name));
    if (scopes.get(name) === "context") left = each;
    return isContext || scopes.has(name) || forHooks.has(record);
  });
  return chosen.toReversed().map(({ record }) => record.name);
}
