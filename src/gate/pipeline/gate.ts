import { rootOf } from "../../host/git-history.js";
import { type LoadedManifest, UsageError } from "../../manifest/problem.js";
import type { RunResult } from "../../result/schema.js";
import { type FinishedRun, runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { chooseParams, chooseProfile } from "../../run/place.js";
import { readProvenance } from "../../run/provenance.js";
import { hasSelection, withBaseRun } from "../decision/baseline.js";
import { lineageOf, shortCommit } from "../decision/lineage.js";
import { problemsOf } from "../decision/problems.js";
import { gateRetries } from "../decision/retry.js";
import { testsOf } from "../decision/tests.js";
import { findBase } from "./base.js";
import { readBaseData } from "./base-data.js";
import { conclude, type Gated, type GateInput, type GateOptions } from "./judge.js";
import { writeGated } from "./result-files.js";
import { announce, retryRun } from "./retries.js";

export type { Lineage } from "../decision/lineage.js";
export type { Corpus, CorpusReading } from "./corpus.js";
export { type Gated, type GateOptions, judgeResults } from "./judge.js";

export type RunGateOptions = AttemptOptions & GateOptions & { retries?: number };

/** Runs as `regression`, with retries and the base run, and judges. A shard is judged on its own actions. */
export async function runGate(loaded: LoadedManifest, given: RunGateOptions): Promise<Gated & FinishedRun> {
  const options = { ...given, runClass: "regression" as const };
  const abandon = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, abandon.signal]) : abandon.signal;
  const { input: prepared } = await prepare(loaded, { ...options, signal });
  const first = await runOnce(loaded, options).catch((error: unknown) => {
    abandon.abort();
    throw error;
  });
  const input = await prepared;
  const { base, baseData } = input;

  const withBase = { ...first, result: await addBaseRun(loaded, options, first, input) };
  const baseline = withBaseRun(baseData.baseline, withBase.result.baseRun);
  const policy = gateRetries({ ...baseData, baseline }, { isBaseRun: base.onBaseBranch });
  const retried = await retryRun(loaded, options, withBase, policy);

  const gated = await conclude(retried.result, input);
  writeGated(first.folder, gated);
  return { ...retried, ...gated };
}

/** Settles the base, which may be bad usage, and leaves the corpus to be read while the stack launches. */
async function prepare(loaded: LoadedManifest, options: RunGateOptions): Promise<{ input: Promise<GateInput> }> {
  const { manifest, src } = loaded;
  const { corpus, signal, retries } = options;
  const [profile, params] = [chooseProfile(manifest, options.profile), chooseParams(manifest, options.params)];
  const repository = { cwd: src, env: options.gitEnv };
  const provenance = await readProvenance(loaded);
  const commit = options.commit ?? provenance.commit;
  const base = await findBase(repository, { ...provenance, commit }, options);
  const misspelt = options.base !== undefined && !base.inGit && !/^[0-9a-f]{7,}$/.test(base.commit ?? "0000000");
  if (misspelt && options.commit === undefined && (await rootOf(repository))) {
    throw new UsageError(`--base ${options.base} names no commit or branch, here or at origin`);
  }
  const lineage = lineageOf({ repo: manifest.repo, manifest: provenance.manifest, profile, params });
  const reading = readBaseData({ repository, base, lineage, own: { commit, slots: [] }, corpus, signal });
  const attempts = retries === undefined ? {} : { attempts: retries + 1, flakyAttempts: retries + 1 };
  const input = reading.then((read) => {
    return { base, corpus, baseData: { ...read, settings: { ...read.settings, ...attempts } } };
  });
  return { input };
}

/** When the decision may turn on the base commit and it has no stored result, it is run on the spot. */
async function addBaseRun(
  loaded: LoadedManifest,
  options: RunGateOptions,
  candidate: FinishedRun,
  { base, baseData }: GateInput,
): Promise<RunResult> {
  const { result } = candidate;
  const { commit } = base;
  const wanted = baseData.settings.baseRun && baseData.baseline?.from !== "base";
  const failed = [...testsOf(result).values()].some(({ outcome }) => outcome === "failed");
  // Only the base itself can tell whether it was this change that removed a test.
  const matters = failed || (baseData.settings.removed === "block" && !hasSelection(result));
  if (!commit || !base.inGit || !wanted || !matters || problemsOf(result).length > 0) return result;

  const { runBase } = await import("./base-run.js");
  const name = shortCommit(commit);
  const start = announce(options, "base.start", `the base commit ${name} has no stored result: running it now`);
  const { baseRun, warnings } = await runBase(loaded, options, {
    commit,
    candidate,
    baseData,
    gitEnv: options.gitEnv,
  });
  const end = announce(options, "base.end", `the run of ${name} has ended`);
  baseData.warnings.push(...warnings);
  const interrupted = options.signal?.aborted ? { interrupted: true, verdict: "error" as const } : {};
  const totalDurationMs = Math.max(result.totalDurationMs, Date.parse(end.ts) - Date.parse(result.startedAt));
  const events = [...result.events, start, end];
  return { ...result, ...interrupted, endedAt: end.ts, totalDurationMs, events, baseRun };
}
