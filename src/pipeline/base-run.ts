import { existsSync, realpathSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { distrustBaseRun, isPartial } from "../gate/baseline.js";
import type { Precedent } from "../gate/decide.js";
import { shortCommit } from "../gate/lineage.js";
import { problemsOf } from "../gate/problems.js";
import { gateRetries } from "../gate/retry.js";
import { checkOut } from "../host/git-checkout.js";
import { commitTimeMs, rootOf } from "../host/git-history.js";
import { loadManifest } from "../manifest/load.js";
import { type LoadedManifest, messageOf } from "../manifest/problem.js";
import { declaredSecrets } from "../manifest/secrets.js";
import type { RunResult } from "../result/schema.js";
import { type FinishedRun, runOnce } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";
import { withScratch } from "../run/scratch.js";
import { forgetResult, retryRun } from "./retries.js";

export interface BaseRunRequest {
  commit: string;
  candidate: FinishedRun;
  precedent: Precedent;
  gitEnv?: Record<string, string>;
}

export interface BaseRunOutcome {
  /** Absent when the run is no evidence. */
  baseRun?: RunResult["baseRun"];
  warnings: string[];
}

/** Runs the base commit on the spot, from a checkout of its own. Its logs and evidence are kept under `base/`. */
export async function runBase(
  loaded: LoadedManifest,
  options: AttemptOptions,
  request: BaseRunRequest,
): Promise<BaseRunOutcome> {
  const { commit } = request;
  const title = `the run of the base commit ${shortCommit(commit)}`;
  let result: RunResult;
  try {
    result = await withScratch((scratch) => runCheckout(loaded, options, request, scratch));
  } catch (error) {
    return { warnings: [`the base commit ${shortCommit(commit)} could not be run: ${messageOf(error)}`] };
  }
  const warnings = problemsOf(result).map(({ message }) => `in ${title}, ${message}`);
  const committedAt = await commitTimeMs({ cwd: loaded.src }, commit);
  const distrust = distrustBaseRun(result, { commit, committedAt });
  if (distrust) return { warnings: [`${title} excuses nothing: ${distrust}`, ...warnings] };
  const { slot, endedAt, actions } = result;
  return { baseRun: { commit, slot, endedAt, complete: !isPartial(result), actions }, warnings };
}

async function runCheckout(
  loaded: LoadedManifest,
  options: AttemptOptions,
  { commit, candidate, precedent, gitEnv }: BaseRunRequest,
  scratch: string,
): Promise<RunResult> {
  const root = (await rootOf({ cwd: loaded.src })) ?? loaded.src;
  // Compose names a project after its folder, and the live stack is found by that name.
  const checkout = join(scratch, basename(root));
  await checkOut({ cwd: root, env: gitEnv }, commit, checkout);
  const there = (path: string): string => {
    if (!isUnder(root, path)) throw new Error(`${path} is outside the repository`);
    return join(checkout, relative(root, realpathSync(path)));
  };
  if (!existsSync(there(loaded.file))) throw new Error("it does not have this manifest yet");
  const base = withSecretsOf(loaded, loadManifest(there(loaded.file), { src: there(loaded.src) }));

  const { profile, concurrency, signal, env, onScratch, onEvent, workdir, params = {} } = options;
  const baseOptions: AttemptOptions = {
    ...{ profile, concurrency, signal, env, onScratch, commit },
    runClass: "regression",
    params: Object.fromEntries(Object.entries(params).filter(([name]) => name in (base.manifest.params ?? {}))),
    only: isPartial(candidate.result) ? sameActions(candidate.result, base) : undefined,
    // The folder given with --workdir holds the candidate's code.
    workdir: workdir && isUnder(root, workdir) ? there(workdir) : undefined,
    runsFolder: join(candidate.folder, "base"),
    ownFiles: [...(options.ownFiles ?? []), candidate.folder],
    // Its actions would read as the candidate's own.
    onEvent: (event) => (event.type === "waiting" ? onEvent?.(event) : undefined),
  };
  const first = await runOnce(base, baseOptions);
  const run = await retryRun(base, baseOptions, first, gateRetries(precedent, { isBaseRun: true }));
  forgetResult(run);
  return run.result;
}

/** The base runs in the candidate's environment, so a secret that the change declares must be redacted there too. */
function withSecretsOf(candidate: LoadedManifest, base: LoadedManifest): LoadedManifest {
  const { manifest } = base;
  const own = new Set(declaredSecrets(manifest, "").map(({ name }) => name));
  const added = declaredSecrets(candidate.manifest, "").filter(({ name }) => !own.has(name));
  const secrets = [...(manifest.requires?.secrets ?? []), ...added.map(({ name }) => ({ name, profiles: [] }))];
  return { ...base, manifest: { ...manifest, requires: { ...manifest.requires, secrets } } };
}

/** By name, because an action more or less deals the shards differently. */
function sameActions(candidate: RunResult, { manifest }: LoadedManifest): string[] {
  const wanted = new Set(candidate.actions.map(({ name }) => name));
  const shared = manifest.phases.test.actions.filter(({ name }) => wanted.has(name));
  if (shared.length === 0) throw new Error("it has none of these actions");
  return shared.map(({ name }) => name.replaceAll(/[*?\\]/g, "\\$&"));
}

function isUnder(root: string, path: string): boolean {
  return relative(root, realpathSync(path)).split("/")[0] !== "..";
}
