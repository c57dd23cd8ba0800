import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { manifestFromObject } from "../library/run.js";
import { loadManifest, manifestsIn } from "../manifest/load.js";
import { type LoadedManifest, UsageError } from "../manifest/problem.js";
import { namePattern } from "../manifest/quoting.js";
import { slug } from "../manifest/slug.js";
import { terminalReport } from "../report/terminal.js";
import { inheritedEnvironment } from "../run/environment.js";
import { type FinishedRun, finish } from "../run/finish.js";
import { requireLaunchSecrets } from "../run/known-secrets.js";
import type { AttemptOptions } from "../run/options.js";
import { checkSlot, chooseParams, chooseProfile, randomName } from "../run/place.js";
import { SlotInUseError } from "../run/scratch.js";
import { Session } from "../run/session.js";
import { start } from "../run/start.js";
import { teardown } from "../run/teardown.js";
import { up } from "../run/up.js";
import { defaultFiles } from "../stack/compose/files.js";
import { Ledger, scratchPath } from "../stack/record.js";
import { runState } from "../stack/sweep.js";
import { DeployError } from "./errors.js";
import type { DeployedStack } from "./handle.js";
import { handleOn } from "./stack.js";

const LONG_LIVED_MINUTES = 7 * 24 * 60;

export interface DeployOptions {
  /** A repo folder or a manifest. A folder without a manifest is deployed from its compose file. */
  dir: string;
  /** Part of the environment's name. Default: the folder's name. */
  suite?: string;
  /** A long-lived environment: the first suite deploys it and later ones attach, until `destroy()`. */
  env?: string;
  params?: Record<string, string>;
  profile?: string;
  /** Aborting it ends a deploy that is under way. */
  signal?: AbortSignal;
}

/** Takes a manifest through to `connection`. When it rejects, nothing is left. */
export async function deployStack({ dir, suite, env, params, profile, signal }: DeployOptions): Promise<DeployedStack> {
  const path = resolve(dir);
  const bare = statSync(path, { throwIfNoEntry: false })?.isDirectory() && manifestsIn(path).length === 0;
  const loaded = bare ? composeOnly(path) : loadManifest(path);
  const slot = checkSlot(env ?? `test-${slug(suite ?? basename(loaded.src))}-${randomName(6)}`);
  checkEnvironment(loaded, slot, env === undefined ? "test-*" : slot);
  const options = { slot, params, profile, signal, awaitEveryService: bare };
  if (env !== undefined) return deployOrAttach(loaded, options);

  const { session, provenance, ready } = await start(loaded, options, { withStack: true });
  if (ready) return handleOn(session, { owned: true });
  await teardown(session);
  throw notDeployed(await finish(session, { provenance, unrun: "an earlier phase did not pass" }), loaded);
}

/** A handle on a stack that another process deployed. Disposing of it leaves the stack up. */
export async function attachTo(ledger: Ledger): Promise<DeployedStack> {
  const session = Session.attach(ledger, {});
  requireLaunchSecrets(session.context);
  return handleOn(session, { owned: false });
}

async function deployOrAttach(
  loaded: LoadedManifest,
  options: AttemptOptions & { slot: string },
): Promise<DeployedStack> {
  for (let raced = 0; ; ) {
    const ledger = Ledger.open(scratchPath(options.slot));
    const state = ledger && runState(ledger.record);
    if (ledger && state === "kept") return attachTo(sameStack(ledger, loaded, options));
    // Another suite is deploying it right now.
    if (state === "alive") await sleep(100, undefined, { signal: options.signal });
    else {
      try {
        const { record, ...run } = await up(loaded, { ...options, keepMinutes: LONG_LIVED_MINUTES });
        if (!record.kept) throw notDeployed(run, loaded);
      } catch (error) {
        if (!(error instanceof SlotInUseError) || ++raced > 2) throw error;
        await sleep(100);
      }
    }
  }
}

function sameStack(ledger: Ledger, { manifest }: LoadedManifest, options: AttemptOptions): Ledger {
  const { slot, repo, profile, params } = ledger.record.place;
  const wanted = [manifest.repo, chooseProfile(manifest, options.profile), chooseParams(manifest, options.params)];
  if (JSON.stringify([repo, profile, params]) === JSON.stringify(wanted)) return ledger;
  throw new UsageError(
    `the environment ${slot} is up with another repo, profile or parameters (${repo}, ${profile}, ${JSON.stringify(params)}): ` +
      `choose another env, or run \`testenv down --slot ${slot}\``,
  );
}

function checkEnvironment({ manifest: { environments }, locate }: LoadedManifest, env: string, entry: string): void {
  if (environments?.some((allowed) => namePattern(allowed).test(env)) ?? true) return;
  const { file, line } = locate(["environments"]);
  const allowing = `environments: ${JSON.stringify([...(environments ?? []), entry]).replaceAll('","', '", "')}`;
  throw new UsageError(
    `the manifest does not allow the environment ${env}. To allow it, write at ${file}:${line}:\n  ${allowing}`,
  );
}

function composeOnly(src: string): LoadedManifest {
  if (defaultFiles(src, inheritedEnvironment(process.env, []), []).length === 0) {
    throw new UsageError(`${src} has neither .testenv/manifest.yaml nor a compose file: give dir a folder with one`);
  }
  const test = { actions: [{ name: "none", skip: "the suite has the tests", invoke: { run: "true" } }] };
  return manifestFromObject(
    { apiVersion: "testenv/v1", repo: basename(src), phases: { launch: { compose: true }, test } },
    src,
  );
}

function notDeployed({ result, folder }: FinishedRun, { text }: LoadedManifest): DeployError {
  return new DeployError(
    `could not deploy ${result.slot}\n${terminalReport(result, { color: false, folder, source: text })}`,
    result,
  );
}
