import { UsageError } from "../errors.js";
import { hasSelection, withBaseRun } from "../gate/baseline.js";
import { lineageOf, shortCommit } from "../gate/lineage.js";
import { problemsOf } from "../gate/problems.js";
import { gateRetries } from "../gate/retry.js";
import { testsOf } from "../gate/tests.js";
import { rootOf } from "../host/git-history.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunResult } from "../result/schema.js";
import { type FinishedRun, runOnce } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";
import { chooseParams, chooseProfile } from "../run/paths.js";
import { readProvenance } from "../run/provenance.js";
import { findBase } from "./base.js";
import { conclude, type Gated, type GateOptions, type Hearing } from "./judge.js";
import { readPrecedent } from "./precedent.js";
import { writeGated } from "./result-files.js";
import { announce, retryRun } from "./retries.js";

export type { Lineage } from "../gate/lineage.js";
export type { Corpus, CorpusReading } from "./corpus.js";
export { type Gated, type GateOptions, judgeResults } from "./judge.js";

export type RunGateOptions = AttemptOptions & GateOptions & { retries?: number };

/** Runs as `regression`, with retries and the base run, and judges. A shard is judged on its own actions. */
export async function runGate(loaded: LoadedManifest, given: RunGateOptions): Promise<Gated & FinishedRun> {
  const options = { ...given, runClass: "regression" as const };
  const abandon = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, abandon.signal]) : abandon.signal;
  const { hearing: prepared } = await prepare(loaded, { ...options, signal });
  const first = await runOnce(loaded, options).catch((error: unknown) => {
    abandon.abort();
    throw error;
  });
  const hearing = await prepared;
  const { base, precedent } = hearing;

  const withBase = { ...first, result: await addBaseRun(loaded, options, first, hearing) };
  const baseline = withBaseRun(precedent.baseline, withBase.result.baseRun);
  const policy = gateRetries({ ...precedent, baseline }, { isBaseRun: base.onBaseBranch });
  const retried = await retryRun(loaded, options, withBase, policy);

  const gated = await conclude(retried.result, hearing);
  writeGated(first.folder, gated);
  return { ...retried, ...gated };
}

/** Settles the base, which may be bad usage, and leaves the corpus to be read while the stack launches. */
async function prepare(loaded: LoadedManifest, options: RunGateOptions): Promise<{ hearing: Promise<Hearing> }> {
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
  const reading = readPrecedent({ repository, base, lineage, own: { commit, slots: [] }, corpus, signal });
  const attempts = retries === undefined ? {} : { attempts: retries + 1, flakyAttempts: retries + 1 };
  const hearing = reading.then((read) => {
    return { base, corpus, precedent: { ...read, settings: { ...read.settings, ...attempts } } };
  });
  return { hearing };
}

/** When the decision may turn on the base commit and it has no stored result, it is run on the spot. */
async function addBaseRun(
  loaded: LoadedManifest,
  options: RunGateOptions,
  candidate: FinishedRun,
  { base, precedent }: Hearing,
): Promise<RunResult> {
  const { result } = candidate;
  const { commit } = base;
  const wanted = precedent.settings.baseRun && precedent.baseline?.from !== "base";
  const failed = [...testsOf(result).values()].some(({ outcome }) => outcome === "failed");
  // Only the base itself can tell whether it was this change that removed a test.
  const matters = failed || (precedent.settings.removed === "block" && !hasSelection(result));
  if (!commit || !base.inGit || !wanted || !matters || problemsOf(result).length > 0) return result;

  const { runBase } = await import("./base-run.js");
  const name = shortCommit(commit);
  const start = announce(options, "base.start", `the base commit ${name} has no stored result: running it now`);
  const { baseRun, warnings } = await runBase(loaded, options, {
    commit,
    candidate,
    precedent,
    gitEnv: options.gitEnv,
  });
  const end = announce(options, "base.end", `the run of ${name} has ended`);
  precedent.warnings.push(...warnings);
  const interrupted = options.signal?.aborted ? { interrupted: true, verdict: "error" as const } : {};
  const totalDurationMs = Math.max(result.totalDurationMs, Date.parse(end.ts) - Date.parse(result.startedAt));
  const events = [...result.events, start, end];
  return { ...result, ...interrupted, endedAt: end.ts, totalDurationMs, events, baseRun };
}
