import { firstFew } from "../../result/excerpt.js";
import type { RunResult } from "../../result/schema.js";
import { lineageOf, newestFirst, sameCommit, sameLineage } from "./lineage.js";
import { mergePhases, settle } from "./phases.js";
import { problemsOf, type RunProblem } from "./problems.js";
import { joinActions } from "./split.js";

export interface Merged {
  /** It has no `shard` once all are there. */
  result: RunResult;
  /** Missing shards, and whatever else makes the parts less than one whole run. */
  problems: RunProblem[];
}

/** One result from the shards of a run. Of a repeated shard, the latest counts. */
export function mergeShards(results: [RunResult, ...RunResult[]]): Merged {
  const sorted = results.toSorted(newestFirst);
  const newest = sorted[0] ?? results[0];
  const total = newest.shard?.total ?? 1;
  const latest = new Map<number, RunResult>();
  const problems: RunProblem[] = [];
  for (const result of sorted) {
    const index = result.shard?.index ?? 1;
    const mismatch = mismatchOf(result, newest);
    if (mismatch) problems.push({ status: "error", message: `the results are not of one run: ${mismatch}` });
    else if (!latest.has(index)) latest.set(index, result);
  }
  problems.push(...missingShards(latest, total));
  if (total === 1) return { result: newest, problems };

  const shards = [...latest].sort(([one], [other]) => one - other).map(([, result]) => result);
  const undealt = shards.length === total ? undealtActions(shards) : [];
  if (undealt.length > 0) {
    const message = `no shard ran ${firstFew(undealt, 5)}: the jobs dealt by different stored times. Run all shards again`;
    problems.push({ status: "error", message });
  }
  const merged = combine(shards[0] ?? newest, shards, shards.length === total);
  // Merging must not lose what a shard's verdict or phase says without a detail to show for it.
  const told = new Set(problemsOf(merged).map(({ status }) => status));
  problems.push(...shards.flatMap((shard) => problemsOf(shard)).filter(({ status }) => !told.has(status)));
  const erred = merged.verdict === "error" || problems.some(({ status }) => status === "error");
  const verdict = erred ? "error" : (problems[0]?.status ?? merged.verdict);
  return {
    result: { ...merged, verdict, shard: latest.size < total || undealt.length > 0 ? merged.shard : undefined },
    problems,
  };
}

/** Stored results, with the shards of each commit as one. */
export function mergeStoredShards(stored: RunResult[]): RunResult[] {
  const runs = new Map<unknown, [RunResult, ...RunResult[]]>();
  for (const result of stored) {
    const { commit, shard, dirty, selection } = result;
    const key = shard && shard.total > 1 ? JSON.stringify([commit, shard.total, Boolean(dirty), selection]) : result;
    runs.set(key, [result, ...(runs.get(key) ?? [])]);
  }
  return [...runs.values()].map((shards) => mergeShards(shards).result);
}

function mismatchOf(result: RunResult, newest: RunResult): string | undefined {
  if (!sameLineage(lineageOf(result), lineageOf(newest))) return "their repo, manifest, profile or parameters differ";
  if (result.commit !== newest.commit && !sameCommit(result.commit, newest.commit)) {
    return `one tested ${result.commit} and another ${newest.commit}`;
  }
  const [one, other] = [result.shard?.total ?? 1, newest.shard?.total ?? 1];
  if (one !== other) return `one is of ${one} shard${one === 1 ? "" : "s"} and another of ${other}`;
  const index = result.shard?.index ?? 1;
  return index < 1 || index > one ? `there is no shard ${index}/${one}` : undefined;
}

function missingShards(present: Map<number, RunResult>, total: number): RunProblem[] {
  const problems: RunProblem[] = [];
  for (let index = 1; index <= total && problems.length < 20; index++) {
    if (!present.has(index)) problems.push({ status: "error", message: `shard ${index}/${total} is missing` });
  }
  return problems;
}

function undealtActions(shards: RunResult[]): string[] {
  const present = new Set(shards.flatMap(({ actions }) => actions.map(({ name }) => name)));
  return [...new Set(shards.flatMap(({ shard }) => shard?.dealt ?? []))].filter((name) => !present.has(name));
}

function combine(first: RunResult, shards: RunResult[], allThere: boolean): RunResult {
  const startedAt = shards.map((shard) => shard.startedAt).sort()[0] ?? first.startedAt;
  const baseRuns = shards.flatMap(({ baseRun }) => baseRun ?? []);
  const baseRun = baseRuns[0] && {
    ...baseRuns[0],
    complete: shards.every(({ baseRun }) => baseRun?.complete),
    actions: baseRuns.filter(({ commit }) => commit === baseRuns[0]?.commit).flatMap(({ actions }) => actions),
  };
  return settle({
    ...first,
    startedAt,
    endedAt: shards.toSorted(newestFirst)[0]?.endedAt ?? first.endedAt,
    totalDurationMs: Math.max(...shards.map(({ totalDurationMs }) => totalDurationMs)),
    phases: mergePhases(shards.map(({ phases }) => phases)),
    actions: joinActions(
      shards.flatMap(({ actions }) => actions),
      allThere && !first.selection?.only?.some((glob) => glob.includes(" > ")),
    ),
    events: shards.flatMap(({ events }) => events),
    dirty: shards.some(({ dirty }) => dirty) || first.dirty,
    interrupted: shards.some(({ interrupted }) => interrupted) || undefined,
    history: undefined,
    baseRun,
  });
}
