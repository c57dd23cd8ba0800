import { join } from "node:path";
import { messageOf, UsageError } from "../../errors.js";
import { rootOf } from "../../host/git-history.js";
import { realPath } from "../../host/paths.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { type FinishedRun, runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { chooseParams, chooseProfile } from "../../run/paths.js";
import { readProvenance } from "../../run/provenance.js";
import { lineageOf } from "../decision/lineage.js";
import { findBase } from "./base.js";
import { readBaseData } from "./base-data.js";
import { conclude, type Gated, type GateInput, type GateOptions } from "./judge.js";
import { writeGated } from "./result-files.js";
import type { RetrySetting } from "./retries.js";
import { runAgain, withLazyScratch } from "./runner.js";
import { Workspace } from "./workspace.js";

export type { Lineage } from "../decision/lineage.js";
export type { Corpus, CorpusReading } from "./corpus.js";
export { type Gated, type GateOptions, judgeResults } from "./judge.js";

export type RunGateOptions = AttemptOptions & GateOptions & { retries?: number };

/** Runs as `regression`, with retries and the base run, and judges. A shard is judged on its own actions. */
export async function runGate(loaded: LoadedManifest, given: RunGateOptions): Promise<Gated & FinishedRun> {
  const options = { ...given, runClass: "regression" as const };
  const abandon = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, abandon.signal]) : abandon.signal;
  const [{ input: prepared }, tree] = await Promise.all([
    prepare(loaded, { ...options, signal }),
    readWorkspace(loaded, options),
  ]);
  const first = await runOnce(loaded, options).catch((error: unknown) => {
    abandon.abort();
    throw error;
  });
  const input = await prepared;
  const { result, warnings } = await withLazyScratch((scratch) => {
    return runAgain({ loaded, options, first, ...tree, scratch, gitEnv: options.gitEnv }, input, options);
  });
  const gated = await conclude(result, input);
  gated.decision.warnings.push(...warnings(gated.decision.decision !== "pass"));
  try {
    writeGated(first.folder, gated);
  } catch (error) {
    gated.decision.warnings.push(`the decision could not be written to ${first.folder}: ${messageOf(error)}`);
  }
  return { ...first, ...gated };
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
  const reading = readBaseData({
    repository,
    base,
    lineage,
    own: { commit, dirty: provenance.dirty, slots: [] },
    corpus,
    signal,
  });
  const attempts = retries === undefined ? {} : { attempts: retries + 1, flakyAttempts: retries + 1 };
  const repeats = retries === 0 ? { repeatBudget: 0 } : {};
  const input = reading.then((read) => {
    return { base, corpus, baseData: { ...read, settings: { ...read.settings, ...attempts, ...repeats } } };
  });
  return { input };
}

/** Notes the working tree before the first attempt can change it. */
async function readWorkspace(
  { src, manifest }: LoadedManifest,
  { ownFiles = [], runsFolder }: AttemptOptions,
): Promise<Pick<RetrySetting, "workspace" | "isReport">> {
  const written = manifest.phases.test.actions.flatMap(({ junit = [], artifacts = [] }) => [junit, artifacts].flat());
  // The folder that a command runs in is not known here, nor the values of placeholders.
  const globs = written.map((glob) => `**/${glob.replace(/^(\.*\/)+/, "").replaceAll(/\{[\w.]+\}/g, "*")}`);
  const [root, picomatch] = await Promise.all([
    rootOf({ cwd: src }),
    globs.length > 0 ? import("picomatch") : undefined,
  ]);
  const isReport = picomatch?.default(globs, { dot: true }) ?? ((): boolean => false);
  const own = [runsFolder ?? join(src, ".testenv/runs"), ...ownFiles].map(realPath);
  const isOutput = (path: string): boolean => isReport(path) || own.includes(path);
  return { isReport, workspace: root === undefined ? undefined : await Workspace.read(root, isOutput) };
}
