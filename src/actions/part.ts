import type { Times } from "../gate/decision/deal.js";
import type { Action } from "../manifest/schema/actions.js";
import { runAction } from "./action.js";
import type { Caller } from "./caller.js";
import type { EvidenceStore } from "./evidence/store.js";
import { definitionOf } from "./fingerprint.js";
import type { CaseRun, WantedCases } from "./junit/rerun.js";
import type { Verdict } from "./outcome.js";
import { type ShardPart, shardPartOf } from "./split.js";
import { StepValues } from "./values.js";

/** How much of an action to run. */
export interface Part {
  shard?: { index: number; total: number };
  times?: Times;
  cases?: WantedCases;
}

/** Runs this shard's part of an action that is split, or only some of an action's cases, or else all of it. */
export async function runPart(
  caller: Caller,
  written: Action,
  shared: StepValues,
  store: EvidenceStore,
  { shard = { index: 1, total: 1 }, times, cases }: Part = {},
  /** Resets the stack between two runs of the action, and resolves to what `test.before` then left. */
  again?: () => Promise<StepValues>,
): Promise<Verdict> {
  if (!written.split && !cases) return runAction(caller, written, shared, store);
  const { context } = caller;
  const { action, scope, dealtFiles }: ShardPart = written.split
    ? await shardPartOf(written, { shard, times, scope: shared.scope, workdir: context.place.workdir })
    : { action: written, scope: shared.scope };
  const marks = action.split ? { split: true, partial: true, dealtFiles } : {};
  // Given no file, a runner would run them all.
  if (dealtFiles?.dealt.length === 0) return { status: "pass", tests: action.junit ? [] : undefined, ...marks };

  let hasRun = false;
  const run: CaseRun["run"] = async (instead) => {
    // The whole command follows a `rerun` that missed cases, and must not see what that left.
    if (hasRun && again) return runPart(caller, written, await again(), store, { shard, times });
    hasRun = true;
    const values = Object.assign(new StepValues(scope, shared), { scope: instead?.scope ?? scope });
    // What is expected of the whole suite's output need not hold of a few cases.
    return runAction(
      caller,
      instead ? { ...action, invoke: instead.invoke, expect: undefined } : action,
      values,
      store,
    );
  };
  const verdict = await (cases
    ? (await import("./junit/rerun.js")).runCases(cases, { context, action, scope, run })
    : run());
  const definition = definitionOf(written);
  for (const test of verdict.tests ?? []) test.definition &&= definition;
  return { ...verdict, ...marks };
}
