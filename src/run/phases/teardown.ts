import type { Caller } from "../../actions/caller.js";
import { runSteps } from "../../actions/steps.js";
import { messageOf } from "../../errors.js";
import { release, releaseShared, releaseStack } from "../../ownership/release.js";
import type { ReleaseOptions } from "../../platforms/platform.js";
import { providersOf } from "../../providers/declarations.js";
import { requireLaunchSecrets } from "../known-secrets.js";
import { saveLogs } from "../logs.js";
import type { Session } from "../session.js";
import type { PhaseRun } from "./task.js";

const DEFAULT_PROVISIONER_SECONDS = 300;
const SETTLE_MS = 300;
/** After an interrupt, a large copy is left to the watchdog. */
const COPIES_MS = 1000;

export async function stopAndSaveLogs({ session, context }: PhaseRun): Promise<void> {
  const { stack, facts, caller } = session;
  await caller.close();
  await stack
    ?.stop(context.signal)
    .catch((error: unknown) => context.journal.warn(`could not stop the stack: ${messageOf(error)}`));
  if (stack !== undefined) requireLaunchSecrets(context);
  facts.secretsInLogs = stack === undefined ? new Map() : await saveLogs(context, stack);
}

/** After an interrupt there is no time for `compose down` to wait out each stop grace, so the containers go meanwhile. */
export async function clearEarly({ session, context }: PhaseRun): Promise<void> {
  if (context.signal.aborted) session.clearing = releaseShared(context.ledger.record, releaseOptions(session));
}

export function steps({ caller }: Pick<PhaseRun, "caller">): Promise<void> {
  return runOnce(caller, "steps");
}

export function provisioner({ caller }: Pick<PhaseRun, "caller">): Promise<void> {
  return runOnce(caller, "provisioner");
}

/** Release removes whatever is left, but `containers_remaining` asks about the user's own teardown. */
export async function countRemaining({ session, caller, context }: PhaseRun): Promise<void> {
  await session.clearing;
  const { manifest } = context.loaded;
  const { teardown = {} } = manifest.phases;
  const tearsItselfDown = providersOf(context.loaded)[0]?.tearsItselfDown && (teardown.provisioner ?? teardown.steps);
  if (tearsItselfDown && context.ledger.record.started) await (await session.checker()).countRemaining(caller);
}

export async function removeStack({ session, context }: PhaseRun): Promise<void> {
  session.stack?.detach();
  session.remaining = (await releaseStack(context.ledger.record, context)).remaining;
}

/** After the stack is gone, and before the scratch folder is. */
export async function checks({ session, caller, result }: PhaseRun): Promise<void> {
  const checker = await session.checker();
  result.assertions = await checker.assertions("teardown", caller);
  result.isolationChecks = await checker.isolationChecks("teardown", caller);
}

export async function removeTheRest({ session, context, result }: PhaseRun): Promise<void> {
  const { record } = context.ledger;
  const isWorthTrying = session.remaining.length === 0 || record.files.length > 0;
  const remaining = isWorthTrying ? await release(record, releaseOptions(session)) : session.remaining;
  if (remaining.length === 0) return;
  const lines = ["teardown could not remove everything. What remains:", ...remaining.map((thing) => `- ${thing}`)];
  result.status = "error";
  result.error = [result.error, ...lines].filter(Boolean).join("\n");
  const sweep = `\`testenv sweep ${record.place.slot} --yes\``;
  result.help = context.signal.aborted
    ? `it is being removed in the background; should that fail too, run ${sweep}`
    : `fix the cause, then run ${sweep}`;
}

/** No part of the manifest's teardown runs twice, whoever takes the run over. */
async function runOnce(caller: Caller, part: "steps" | "provisioner"): Promise<void> {
  const { ledger, loaded } = caller.context;
  const { started, begun = [] } = ledger.record;
  const { timeout = DEFAULT_PROVISIONER_SECONDS, [part]: written } = loaded.manifest.phases.teardown ?? {};
  if (!started || written === undefined || begun.includes(part)) return;
  // With no time left to begin it, it is the watchdog's.
  caller.context.signal.throwIfAborted();
  ledger.update((record) => Object.assign(record, { begun: [...begun, part] }));
  await runSteps(caller, typeof written === "string" ? [{ run: written, timeout }] : written, [
    "phases",
    "teardown",
    part,
  ]);
}

function releaseOptions({ context }: Session): ReleaseOptions {
  const { connections, signal } = context;
  return signal.aborted ? { connections, settleMs: SETTLE_MS, copiesMs: COPIES_MS } : { connections };
}
