import {
  defaultBranchTip,
  mergeBase,
  obtainCommit,
  parentsOf,
  type Repository,
  resolveCommit,
} from "../../host/git-history.js";
import type { RunResult } from "../../result/schema.js";
import { sameCommit } from "../decision/lineage.js";

/** What a change is judged against. */
export interface Base {
  /** Absent when it cannot be told, and for a first commit. */
  commit: string | undefined;
  /** Whether this checkout has the commit. If not, it is only a name to look up in the corpus. */
  inGit: boolean;
  /** The candidate is the base branch itself. */
  onBaseBranch: boolean;
  warnings: string[];
}

export async function findBase(
  repository: Repository,
  candidate: Pick<RunResult, "commit" | "dirty">,
  asked: { base?: string; onBaseBranch?: boolean },
): Promise<Base> {
  const [own, head, tip] = await Promise.all([
    candidate.commit ? resolveCommit(repository, candidate.commit) : undefined,
    resolveCommit(repository, "HEAD"),
    asked.base === undefined ? defaultBranchTip(repository) : obtainCommit(repository, asked.base),
  ]);
  // A result may name no commit, or one that was never fetched. Unless its base is named, the checkout stands for it.
  const tested = own ?? (asked.base === undefined ? head : undefined);
  // The base branch may have moved on: what it broke since is not in the candidate, and excuses nothing.
  const found = tested && tip && (await mergeBase(repository, tip, tested));
  // When the result's commit is unknown and HEAD is on the base branch, the fork point cannot be told.
  const fork = candidate.commit && !own && found === head ? undefined : found;
  const commit = fork || (asked.base === undefined ? undefined : (tip ?? asked.base));
  // Uncommitted changes are a change like any other, and the commit under them is their base.
  const isOwn = sameCommit(commit, own ?? candidate.commit) && (!candidate.dirty || asked.onBaseBranch === true);
  const onBaseBranch = asked.onBaseBranch ?? isOwn;
  if (isOwn) {
    const [parent] = own ? await parentsOf(repository, own) : [];
    const inGit = parent !== undefined && (await obtainCommit(repository, parent)) !== undefined;
    return { commit: parent, inGit, onBaseBranch, warnings: [] };
  }
  const warnings: string[] = [];
  if (commit === undefined && !onBaseBranch) {
    warnings.push("found no merge base with the default branch: name the base with --base");
  } else if (commit !== undefined && own && tip && !fork) {
    warnings.push(`found no merge base with ${asked.base}, so that commit itself is the base`);
  } else if (fork && !own) {
    warnings.push("this checkout does not have the result's commit, so the base is that of HEAD; --base names another");
  }
  return { commit, inGit: commit !== undefined && tip !== undefined, onBaseBranch, warnings };
}
