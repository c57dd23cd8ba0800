import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { newestFirst, sameCommit, shortCommit } from "./lineage.js";
import { reachedTests } from "./problems.js";

/** What a candidate is compared with, and where that came from. */
export type Baseline = NonNullable<Decision["baseline"]> & Pick<RunResult, "actions">;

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

/** A base run on the spot may cover only some actions: an ancestor's stored result speaks for the others. */
export function withBaseRun(stored: Baseline | undefined, baseRun: RunResult["baseRun"]): Baseline | undefined {
  if (!baseRun || stored?.from === "base") return stored;
  const { commit, slot, endedAt, actions, complete } = baseRun;
  const covered = new Set(actions.map(({ name }) => name));
  const others = complete ? [] : (stored?.actions ?? []).filter(({ name }) => !covered.has(name));
  return { commit, slot, endedAt, actions: [...actions, ...others], from: "base-run" };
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
