import { isMap } from "../manifest/field.js";
import type { Action } from "../manifest/schema/actions.js";
import { runAction, type Verdict } from "./action.js";
import type { Caller } from "./caller.js";
import { definitionOf } from "./fingerprint.js";
import type { WantedCases } from "./junit/rerun.js";
import type { Keeper } from "./keeper.js";
import { Memory } from "./memory.js";

/** How much of an action to run. */
export interface Part {
  shard?: { index: number; total: number };
  cases?: WantedCases;
}

/** Runs this shard's part of an action that is split, or only some of an action's cases, or else all of it. */
export async function runPart(
  caller: Caller,
  written: Action,
  shared: Memory,
  keeper: Keeper,
  { shard = { index: 1, total: 1 }, cases }: Part = {},
): Promise<Verdict> {
  if (!written.split && !cases) return runAction(caller, written, shared, keeper);
  const action = written.split ? { ...(withShard(written, shard) as Action), split: shard.total > 1 } : written;
  const run = async (instead?: { invoke: Action["invoke"]; scope: Memory["scope"] }): Promise<Verdict> => {
    if (!instead) return runAction(caller, action, shared, keeper);
    const memory = Object.assign(new Memory(instead.scope, shared), { scope: instead.scope });
    // What is expected of the whole suite's output need not hold of a few cases.
    return runAction(caller, { ...action, invoke: instead.invoke, expect: undefined }, memory, keeper);
  };
  const verdict = cases
    ? await (await import("./junit/rerun.js")).runCases(cases, {
        context: caller.context,
        action,
        scope: shared.scope,
        run,
      })
    : await run();
  const definition = definitionOf(written);
  for (const test of verdict.tests ?? []) test.definition &&= definition;
  return action.split ? { ...verdict, split: true, partial: true } : verdict;
}

function withShard(value: unknown, shard: NonNullable<Part["shard"]>): unknown {
  if (Array.isArray(value)) return value.map((item) => withShard(item, shard));
  if (isMap(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withShard(item, shard)]));
  }
  if (typeof value !== "string") return value;
  return value.replace(/(?<!\$)\{shard(s?)\}/g, (_, plural) => String(plural ? shard.total : shard.index));
}
