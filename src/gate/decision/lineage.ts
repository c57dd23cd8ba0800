import { isDeepStrictEqual } from "node:util";
import type { RunResult } from "../../result/schema.js";

/** Results are comparable when these are equal. */
export interface Lineage {
  repo: string;
  /** From the repository's root. */
  manifest: string;
  profile: string;
  params: Record<string, string>;
}

/** What a result leaves out reads as the default. */
export function lineageOf(result: Pick<RunResult, "repo" | "manifest" | "profile" | "params">): Lineage {
  return {
    repo: result.repo,
    manifest: result.manifest ?? ".testenv/manifest.yaml",
    profile: result.profile ?? "default",
    params: { ...result.params },
  };
}

export function sameLineage(one: Lineage, other: Lineage): boolean {
  return isDeepStrictEqual(lineageOf(one), lineageOf(other));
}

/** Whether the result is one of those that history and baselines are drawn from. */
export function belongsTo(lineage: Lineage, result: RunResult): boolean {
  return result.runClass === "regression" && sameLineage(lineage, lineageOf(result));
}

/** Either may be abbreviated. */
export function sameCommit(one: string | null | undefined, other: string | null | undefined): boolean {
  if (!one || !other) return false;
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return short === long || (short.length >= 7 && long.length >= 40 && long.startsWith(short));
}

export function shortCommit(commit: string): string {
  return /^[0-9a-f]{40,}$/.test(commit) ? commit.slice(0, 7) : commit;
}

/** Sorts the result that ended last to the front. */
export function newestFirst(one: { endedAt: string }, other: { endedAt: string }): number {
  return (Date.parse(other.endedAt) || 0) - (Date.parse(one.endedAt) || 0);
}
