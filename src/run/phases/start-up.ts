import { runSteps } from "../../actions/steps.js";
import { awaitProbes } from "../../checks/probes.js";
import type { PlatformContext } from "../../context.js";
import { readyTimeoutMs, testsFromHost } from "../../manifest/uses.js";
import { refusalFailure } from "../../providers/provider.js";
import { isFailure } from "../../result/status.js";
import type { PhaseRun } from "./task.js";

/** Reports what kept the run from its platform or its ports, or a launch that no provider can enforce. */
export async function requireClaim({ session }: PhaseRun): Promise<void> {
  if (session.unclaimed) throw session.unclaimed.error;
}

export async function checkSecrets({ session, caller, result }: PhaseRun): Promise<"stop" | undefined> {
  const checker = await session.checker();
  result.isolationChecks = await checker.isolationChecks("setup", caller, ["allRequiredSecretsPresent"]);
  if (result.isolationChecks.some(({ status }) => isFailure(status))) return "stop";
  // A launch that its provider cannot enforce is refused before any step runs.
  await session.provider();
  return undefined;
}

export async function steps({ caller, context, phase }: PhaseRun): Promise<void> {
  const block = context.loaded.manifest.phases[phase];
  if (!block || !("steps" in block) || !block.steps) return;
  noteStart(context);
  await runSteps(caller, block.steps, ["phases", phase, "steps"]);
}

export async function assertions({ session, caller, context, phase, result }: PhaseRun): Promise<void> {
  if (!context.loaded.manifest.phases[phase]?.assert?.length) return;
  result.assertions = await (await session.checker()).assertions(phase, caller);
}

export async function planLaunch({ session, caller, context, result }: PhaseRun): Promise<void> {
  const plan = await (await session.provider())?.plan(context);
  session.facts.plan = plan;
  context.ledger.update((record) => Object.assign(record, { ownProjects: plan?.ownProjects ?? [] }));
  const about = (services: string[], message: string): string =>
    services.length === 0 ? message : `${services.join(", ")}: ${message}`;
  // Services that share their settings would each get the same warning.
  const warnings = new Map<string, string[]>();
  for (const { rule, service = [], message, warning } of plan?.changes ?? []) {
    if (warning) warnings.set(message, [...new Set([warnings.get(message) ?? [], service].flat())]);
    else context.journal.emit("change", about([service].flat(), message), { payload: { rule } });
  }
  for (const [message, services] of warnings) context.journal.warn(about(services, message));
  result.isolationChecks = await (await session.checker()).isolationChecks("setup", caller);
  if (plan?.refusals.length) throw refusalFailure(plan.refusals);
}

export async function beginLaunch({ session, context }: PhaseRun): Promise<void> {
  noteStart(context);
  const willGuard = session.options.command !== undefined || testsFromHost(context.loaded.manifest, { guarded: true });
  if (session.facts.plan && willGuard) session.context.guards.warmUp();
}

export async function launchStack({ session, context, result }: PhaseRun): Promise<void> {
  const { plan } = session.facts;
  if (plan === undefined)
    return void Object.assign(result, { status: "skip", reason: "the manifest launches nothing" });
  session.launchedAtMs = Date.now();
  const { fresh, resets, mayReset, keep } = session.options;
  const options = {
    readyTimeoutMs: readyTimeoutMs(context.loaded.manifest),
    fresh,
    keep,
    mayReset: resets || mayReset,
  };
  const stack = await plan.launch(options).catch(async (error: unknown) => {
    // What did start has logs that explain the failure, and is what --keep keeps.
    if (!context.signal.aborted) await session.attachStack().catch(() => {});
    throw error;
  });
  session.stack = stack;
  context.ledger.update((record) => Object.assign(record, { layout: stack.layout }));
}

/** Also after a failed launch, which may have failed for just what these look at. */
export async function checkLaunch({ session, caller, result }: PhaseRun): Promise<void> {
  const names = ["distinctDockerProject", "fullyProjectedPorts"];
  result.isolationChecks = await (await session.checker()).isolationChecks("launch", caller, names);
}

export async function awaitReady({ session, caller, context }: PhaseRun): Promise<void> {
  const timeoutMs = readyTimeoutMs(context.loaded.manifest);
  const started = performance.now();
  const { stack, options } = session;
  await stack?.ready({
    timeoutMs,
    everyService: options.awaitEveryService,
    fromHost: session.testsFromHost || options.dialsFromHost,
  });
  await awaitProbes(caller, timeoutMs - (performance.now() - started));
}

/** The format lists this check under launch, but the file is only due by the end of the connection phase. */
export async function checkEmitted({ session, caller, result }: PhaseRun): Promise<void> {
  if (result.assertions.some(({ status }) => isFailure(status))) return;
  const checks = await (await session.checker()).isolationChecks("launch", caller, ["connectionManifestEmitted"]);
  session.phases.addChecks("launch", checks);
}

function noteStart({ ledger }: PlatformContext): void {
  if (!ledger.record.started) ledger.update((record) => Object.assign(record, { started: true }));
}
