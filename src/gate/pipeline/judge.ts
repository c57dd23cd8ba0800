import { messageOf, UsageError } from "../../errors.js";
import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { isPartial, withBaseRun } from "../decision/baseline.js";
import { type BaseData, decide, historyUnderNewNames } from "../decision/decide.js";
import { carriedHistory } from "../decision/history.js";
import { lineageOf, sameCommit, shortCommit } from "../decision/lineage.js";
import type { RunProblem } from "../decision/problems.js";
import { mergeShards } from "../decision/shards.js";
import { type Base, findBase } from "./base.js";
import { readBaseData } from "./base-data.js";
import type { Corpus } from "./corpus.js";

export interface GateOptions {
  corpus?: Corpus;
  /** A commit or ref. Default: the merge base with the default branch. */
  base?: string;
  /**
   * A run of the base branch itself: it retries every failure, and its result carries the history on.
   * Default: whether the base turns out to be the candidate's own commit.
   */
  onBaseBranch?: boolean;
  /** Whether CI did work before the gate started that may have built or deployed the change. */
  followsOtherWork?(): Promise<boolean>;
  /** Extra environment for `git fetch`, such as credentials. */
  gitEnv?: Record<string, string>;
}

export interface Gated {
  decision: Decision;
  /** The candidate, with shards and attempts merged. */
  result: RunResult;
  /** Where the corpus put it, when it is a result of the base branch. */
  storedAt?: string;
}

/** Merges shards and judges them. Runs nothing and needs no manifest. */
export async function judgeResults(results: RunResult[], options: GateOptions & { cwd: string }): Promise<Gated> {
  const [first, ...rest] = results;
  if (!first) throw new UsageError("there is no result to judge");
  const { result, problems } = mergeShards([first, ...rest]);
  const repository = { cwd: options.cwd, env: options.gitEnv };
  const base = await findBase(repository, result, options);
  const own = { commit: result.commit, isStored: true, dirty: result.dirty, slots: results.map(({ slot }) => slot) };
  const baseData = await readBaseData({ repository, base, lineage: lineageOf(result), own, corpus: options.corpus });
  return conclude(result, { base, baseData, problems, corpus: options.corpus });
}

export interface GateInput {
  base: Base;
  baseData: BaseData & { warnings: string[] };
  problems?: RunProblem[];
  corpus: Corpus | undefined;
}

/** Decides. A whole run of the base branch also gets the updated history, and is stored in the corpus. */
export async function conclude(candidate: RunResult, { base, baseData, problems, corpus }: GateInput): Promise<Gated> {
  const { baseRun } = candidate;
  const bases = [base.commit, base.onBaseBranch ? baseData.baseline?.commit : undefined];
  const ofThisBase = !base.commit || bases.some((commit) => sameCommit(commit, baseRun?.standsFor ?? baseRun?.commit));
  const baseline = withBaseRun(baseData.baseline, ofThisBase ? baseRun : undefined);
  const decision = decide(candidate, { ...baseData, baseline }, problems);
  decision.warnings.unshift(...baseData.warnings);
  if (baseline?.from === "ancestor" && base.commit) {
    const [wanted, used] = [base.commit, baseline.commit ?? ""].map(shortCommit);
    decision.warnings.push(`the base ${wanted} has no result, so the baseline is its ancestor ${used}`);
  }
  if (!base.onBaseBranch || isPartial(candidate)) return { decision, result: candidate };

  const result = { ...candidate, history: carriedHistory(historyUnderNewNames(candidate, baseData), candidate) };
  if (result.dirty || result.interrupted || result.runClass !== "regression") return { decision, result };
  try {
    return { decision, result, storedAt: await corpus?.store?.(result) };
  } catch (error) {
    decision.warnings.push(`cannot store the result in the corpus: ${messageOf(error)}`);
    return { decision, result };
  }
}
