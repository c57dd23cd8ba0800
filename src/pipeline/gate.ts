import type { LoadedManifest } from "../manifest/problem.js";
import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
import type { FinishedRun } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";

/** Results are comparable when these are equal. */
export interface Lineage {
  repo: string;
  manifest?: string;
  profile: string;
  params: Record<string, string>;
}

/** Stored results. The pipeline checks whatever it returns, so it may return too much. */
export interface Corpus {
  /** Results at the base commit or its nearest ancestor that has one, and the newest, which carries the history. */
  read(wanted: { lineage: Lineage; base: string | undefined; signal?: AbortSignal }): Promise<CorpusReading>;
}

export interface CorpusReading {
  results: RunResult[];
  /** Commits known to be the base or its ancestors, nearest first: for a checkout too shallow to tell. */
  ancestry?: string[];
  warnings: string[];
}

export interface GateOptions {
  corpus?: Corpus;
  /** A commit or ref. Default: the merge base with the default branch. */
  base?: string;
  /** A run of the base branch itself: it retries every failure, and its result carries the history on. */
  onBaseBranch?: boolean;
  /** Extra environment for `git fetch`, such as credentials. */
  gitEnv?: Record<string, string>;
}

export interface Gated {
  decision: Decision;
  /** The candidate, with shards and attempts merged. */
  result: RunResult;
  /** The base commit's result, when it had to be run on the spot. A shard hands it on to `judgeResults`. */
  baseRun?: RunResult;
}

/** Runs as `regression`, with retries and the base run, and judges. A shard is judged on its own actions. */
export async function runGate(
  _loaded: LoadedManifest,
  _options: AttemptOptions & GateOptions,
): Promise<Gated & FinishedRun> {
  throw new Error("SEAM");
}

/** Merges shards and judges them. Runs nothing and needs no manifest. */
export async function judgeResults(
  _results: RunResult[],
  _options: GateOptions & { cwd: string; baseRuns?: RunResult[] },
): Promise<Gated> {
  throw new Error("SEAM");
}
