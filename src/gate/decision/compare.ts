import * as z from "zod/mini";
import { UsageError } from "../../errors.js";
import type { GateSettings } from "../../manifest/schema/manifest.js";
import type { Decision } from "../../result/decision.js";
import { type RunResult, runResultSchema } from "../../result/schema.js";
import { baselineFrom, chooseBaseline, unfitAsBaseline, withBaseRun } from "./baseline.js";
import { decide } from "./decide.js";
import { historyOf } from "./history.js";
import { belongsTo, lineageOf, newestFirst, sameCommit } from "./lineage.js";
import { settingsFrom } from "./settings.js";
import { mergeShards, mergeStoredShards } from "./shards.js";

export interface CompareOptions extends GateSettings {
  /** The base commit, or it and its ancestors, nearest first. Default: that of the newest fit result. */
  base?: string | string[];
}

/**
 * The gate's decision on a result, or on the shards of one. `stored` is the baseline itself, or a list of results
 * from which the baseline and the history are drawn. Reads no file and asks no git.
 */
export function compareRuns(
  candidate: RunResult | RunResult[],
  stored: RunResult | RunResult[] | null = [],
  { base, ...gate }: CompareOptions = {},
): Decision {
  const [first, ...rest] = parseAll(candidate, "candidate");
  if (!first) throw new UsageError("compareRuns needs a candidate result");
  const { result, problems } = mergeShards([first, ...rest]);
  const given = parseAll(stored ?? [], "stored");
  const only = Array.isArray(stored) ? undefined : given[0];
  const lineage = lineageOf(result);
  const earlier = given.filter((each) => belongsTo(lineage, each) && !sameCommit(each.commit, result.commit));
  const whole = mergeStoredShards(earlier).sort(newestFirst);
  const chosen = only ?? (base ? undefined : whole.find((each) => !unfitAsBaseline(each)));
  const baseline = chosen ? baselineFrom(chosen, "base") : chooseBaseline(whole, [base ?? []].flat());
  const baseData = {
    baseline: withBaseRun(baseline, result.baseRun),
    history: historyOf(only ? [only] : earlier),
    settings: settingsFrom(gate),
  };
  return decide(result, baseData, problems);
}

function parseAll(results: RunResult | RunResult[], role: string): RunResult[] {
  return [results].flat().map((result) => {
    const parsed = runResultSchema.safeParse(result);
    if (!parsed.success) throw new UsageError(`a ${role} result is not a RunResult:\n${z.prettifyError(parsed.error)}`);
    return parsed.data;
  });
}
