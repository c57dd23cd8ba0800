import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SlotInUseError, UsageError } from "../errors.js";
import type { LoadedManifest, ProviderOptions } from "../manifest/loaded.js";
import { namePattern } from "../manifest/quoting.js";
import { slug } from "../manifest/slug.js";
import { Ledger, randomName, scratchPath } from "../ownership/record.js";
import { runState } from "../ownership/sweep.js";
import type { Provider } from "../providers/provider.js";
import { terminalReport } from "../report/terminal.js";
import { type FinishedRun, finish } from "../run/finish.js";
import { loadOrInfer } from "../run/infer.js";
import { requireLaunchSecrets } from "../run/known-secrets.js";
import { up } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";
import { checkSlot, chooseParams, chooseProfile } from "../run/paths.js";
import { teardown } from "../run/phases/index.js";
import { Session } from "../run/session.js";
import { start } from "../run/start.js";
import { DeployError } from "./errors.js";
import type { DeployedStack } from "./handle.js";
import { handleOn } from "./stack.js";

const LONG_LIVED_MINUTES = 7 * 24 * 60;

export interface DeployOptions extends ProviderOptions<Provider> {
  /** A repo folder or a manifest. A folder without a manifest is deployed from its compose file. */
  dir: string;
  /** Part of the environment's name. Default: the folder's name. */
  suite?: string;
  /** A long-lived environment: the first suite deploys it and later ones attach, until `destroy()`. */
  env?: string;
  params?: Record<string, string>;
  profile?: string;
  /** Under `launch.checkpoint`: restore none, and save a new one. */
  fresh?: boolean;
  /** Aborting it ends a deploy that is under way. */
  signal?: AbortSignal;
}

/** Takes a manifest through to `connection`. When it rejects, nothing is left. */
export async function deployStack({
  dir,
  suite,
  env,
  params,
  profile,
  fresh,
  signal,
  providers,
}: DeployOptions): Promise<DeployedStack> {
  const loaded = loadOrInfer(dir, { providers });
  const slot = checkSlot(env ?? `test-${slug(suite ?? basename(loaded.src))}-${randomName(6)}`);
  checkEnvironment(loaded, slot, env === undefined ? "test-*" : slot);
  const options = {
    slot,
    params,
    profile,
    fresh,
    signal,
    awaitEveryService: loaded.inferred,
    dialsFromHost: true,
    mayReset: true,
  };
  if (env !== undefined) return deployOrAttach(loaded, options);

  // An abort after the deploy must not cut the handle off from its stack.
  const deploying = new AbortController();
  const abort = (): void => deploying.abort(signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  const starting = start(loaded, { ...options, signal: deploying.signal }, { withStack: true });
  const { session, provenance, ready } = await starting.finally(() => signal?.removeEventListener("abort", abort));
  if (ready) return handleOn(session, { owned: true });
  await teardown(session);
  throw notDeployed(await finish(session, { provenance, unrun: "an earlier phase did not pass" }), loaded);
}

/** A handle on a stack that another process deployed. Disposing of it leaves the stack up. */
export async function attachTo(ledger: Ledger, { providers }: ProviderOptions): Promise<DeployedStack> {
  const session = Session.attach(ledger, { providers });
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
    if (ledger && state === "kept") return attachTo(sameStack(ledger, loaded, options), loaded);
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

function notDeployed({ result, folder }: FinishedRun, { sources }: LoadedManifest): DeployError {
  return new DeployError(
    `could not deploy ${result.slot}\n${terminalReport(result, { color: false, folder, source: sources })}`,
    result,
  );
}
