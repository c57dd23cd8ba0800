import type { Decision } from "../../result/decision.js";
import type { ActionResult, RunResult } from "../../result/schema.js";
import { newestFirst, sameCommit, shortCommit } from "./lineage.js";
import { alignNamesakes } from "./namesakes.js";
import { reachedTests } from "./problems.js";
import { attemptCount, type Test } from "./tests.js";

/** What a candidate is compared with, and where that came from. */
export type Baseline = NonNullable<Decision["baseline"]> & Pick<RunResult, "actions"> & { followsOtherWork?: boolean };

/**
 * The newest fit result at the first commit of `ancestry` that has one. `ancestry` is the base commit, then its
 * ancestors, nearest first; `stored` holds results of the candidate's lineage, with their shards merged.
 */
export function chooseBaseline(stored: RunResult[], ancestry: string[]): Baseline | undefined {
  const fit = stored.filter((result) => !unfitAsBaseline(result)).sort(newestFirst);
  for (const [distance, commit] of fit.length > 0 ? ancestry.entries() : []) {
    const result = fit.find((each) => sameCommit(each.commit, commit));
    if (result) return baselineFrom(result, distance === 0 ? "base" : "ancestor");
  }
  return undefined;
}

/** Why a stored result cannot be a baseline, or undefined when it can. */
export function unfitAsBaseline(result: RunResult): string | undefined {
  if (result.runClass !== "regression") return "is not of the class regression";
  if (result.dirty) return "ran with uncommitted changes";
  if (hasSelection(result)) return "ran only some of the actions";
  if (result.shard && result.shard.total > 1) return "lacks some of its shards";
  if (!ranEveryAction(result)) return "did not get through its tests";
  return undefined;
}

export function ranEveryAction(result: RunResult): boolean {
  return reachedTests(result) && !result.actions.some(({ skipped }) => skipped === "stopped");
}

/** Whether the result leaves actions out on purpose. */
export function isPartial(result: RunResult): boolean {
  return hasSelection(result) || (result.shard?.total ?? 1) > 1;
}

export function hasSelection({ selection }: RunResult): boolean {
  return Object.values(selection ?? {}).some(selects);
}

export function baselineFrom({ commit, slot, endedAt, actions }: RunResult, from: Baseline["from"]): Baseline {
  return { commit, slot, endedAt, actions, from };
}

/** A run on the spot may cover only some tests: the stored result speaks for the others. */
export function withBaseRun(stored: Baseline | undefined, baseRun: RunResult["baseRun"]): Baseline | undefined {
  if (!baseRun) return stored;
  const { commit, slot, endedAt, complete, followsOtherWork } = baseRun;
  const fresh = new Map<string, Test["action"]>();
  // Each shard may have run the same action, for other cases.
  for (const action of baseRun.actions) fresh.set(action.name, joined(fresh.get(action.name), action));
  if (stored && (stored.from === "base" || sameCommit(stored.commit, commit))) {
    const actions = stored.actions.map((action) => refreshed(action, fresh.get(action.name)));
    return { ...stored, actions, followsOtherWork };
  }
  const others = complete ? [] : (stored?.actions ?? []).filter(({ name }) => !fresh.has(name));
  const older = others.map((action) => ({ ...action, commit: stored?.commit }));
  return { commit, slot, endedAt, actions: [...fresh.values(), ...older], from: "base-run" };
}

/** One run of an action on the spot, with the stored records beside its own. */
export function withFreshRun(stored: ActionResult, fresh: ActionResult): Test["action"] {
  return refreshed(stored, joined(undefined, fresh));
}

function joined(earlier: Test["action"] | undefined, action: ActionResult): Test["action"] {
  const cases = new Map(earlier?.tests?.map((test) => [test.name, test]));
  const added = (action.tests ?? []).filter((test) => {
    const known = cases.get(test.name);
    return !known || (attemptCount(test) > attemptCount(known) && cases.delete(test.name));
  });
  const tests = [...cases.values(), ...added.map((test) => ({ ...test, fresh: true }))];
  return {
    ...(earlier && !earlier.partial ? earlier : action),
    fresh: true,
    tests: tests.length > 0 ? tests : undefined,
  };
}

/** A stored action, brought up to date by a run of the same commit. */
function refreshed(stored: ActionResult, fresh: Test["action"] | undefined): Test["action"] {
  if (!fresh || fresh.status === "skip") return stored;
  const before = new Map(alignNamesakes(stored.tests ?? [], fresh.tests ?? []).map((test) => [test.name, test]));
  const again = (fresh.tests ?? []).map((test) => ({ ...test, stored: before.get(test.name) }));
  for (const { name } of again) before.delete(name);
  // One failed attempt may have lost cases by accident.
  const isWhole = fresh.tests && !fresh.partial && (fresh.status === "pass" || attemptCount(fresh) > 1);
  const tests = [...again, ...(isWhole ? [] : before.values())];
  return { ...fresh, stored, tests: tests.length > 0 ? tests : undefined };
}

/** Why a base run on the spot excuses nothing, or undefined when it is evidence. */
export function distrustBaseRun(baseRun: RunResult, base: { commit: string; committedAt: number }): string | undefined {
  if (!ranEveryAction(baseRun)) return "it did not get through its tests";
  // A setup step may have built it, under a tag that holds the slot.
  const foreign = baseRun.images?.filter(({ name, built }) => !built && !(baseRun.slot && name.includes(baseRun.slot)));
  const image = foreign?.find(({ createdAt }) => !(wholeSeconds(createdAt) <= base.committedAt));
  if (!image) return undefined;
  return `it used the image ${image.name}, which it did not build and which is newer than ${shortCommit(base.commit)}, so the image may hold this change`;
}

/** Git keeps no finer time. */
function wholeSeconds(time = ""): number {
  return Math.floor(Date.parse(time) / 1000) * 1000;
}

function selects(criterion: unknown): boolean {
  return Array.isArray(criterion) ? criterion.length > 0 : Boolean(criterion);
}
