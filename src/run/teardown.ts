import { runSteps } from "../actions/steps.js";
import { messageOf } from "../errors.js";
import { clearEngine, type ReleaseOptions, release, releaseStack } from "../ownership/release.js";
import { providerNames } from "../providers/registry.js";
import type { PhaseResult } from "../result/schema.js";
import { shared } from "./context.js";
import { requireLaunchSecrets } from "./known-secrets.js";
import { saveLogs } from "./logs.js";
import type { Session } from "./session.js";

const DEFAULT_PROVISIONER_SECONDS = 300;
/** After an interrupt all must be gone in 3 s. These are the shares of that for logs, and for the user's commands. */
const HURRIED_LOGS_MS = 300;
const HURRIED_STEPS_MS = 900;
const HURRIED_COMMANDS_MS = 1_800;
const HURRIED_CHECKS_MS = 2_500;
const SETTLE_MS = 300;

/** The last phase. Each part runs whatever the parts before it did, on a budget that is not the run's. */
export async function teardown(session: Session): Promise<void> {
  const { context, phases } = session;
  const interrupt = context.signal;
  const budgets = {
    logs: abortsAfter(interrupt, HURRIED_LOGS_MS),
    // A slow step must not use up the time of the command that releases the stack.
    steps: abortsAfter(
      interrupt,
      context.loaded.manifest.phases.teardown?.provisioner ? HURRIED_STEPS_MS : HURRIED_COMMANDS_MS,
    ),
    provisioner: abortsAfter(interrupt, HURRIED_COMMANDS_MS),
    checks: abortsAfter(interrupt, HURRIED_CHECKS_MS),
  };
  const { record } = context.ledger;

  await phases.run("teardown", async (result) => {
    const attempt = (part: () => Promise<unknown>): Promise<unknown> =>
      part().catch((error) => phases.blame(result, error));
    const releasing = (): ReleaseOptions => ({ engine: context.engine, settleMs: interrupt.aborted ? SETTLE_MS : 0 });

    context.signal = budgets.logs;
    await attempt(() => lastLook(session));
    context.signal = budgets.provisioner;
    // In a hurry there is no time for `compose down` to wait out each stop grace, so the containers go meanwhile.
    await Promise.all([
      interrupt.aborted && clearEngine(record, releasing()),
      runTeardownCommands(session, attempt, budgets),
    ]);
    // We remove whatever is left, but containers_remaining is a question about the user's own teardown.
    if (tearsItselfDown(session)) await attempt(async () => (await session.inspector()).countRemaining());
    session.stack?.detach();
    let { remaining } = await releaseStack(record, { engine: context.engine });

    context.signal = budgets.checks;
    await attempt(() => check(session, result));
    if (remaining.length === 0 || record.files.length > 0) remaining = await release(record, releasing());
    if (remaining.length > 0) reportRemaining(result, remaining, record.place.slot);
  });
}

/** For a run that had only the test phase. */
export async function releaseQuietly({ context, caller }: Session): Promise<void> {
  await caller.close();
  const remaining = await release(context.ledger.record, { engine: context.engine });
  if (remaining.length > 0) context.journal.warn(`could not remove ${remaining.join("; ")}`);
}

async function lastLook(session: Session): Promise<void> {
  const { stack, context, seen } = session;
  await session.caller.close();
  await stack?.stop().catch((error: unknown) => context.journal.warn(`could not stop the stack: ${messageOf(error)}`));
  if (stack !== undefined) requireLaunchSecrets(context);
  seen.secretsInLogs = stack === undefined ? new Map() : await saveLogs(context, stack);
}

/** `attempt` decides what becomes of a part that fails: the next one runs all the same. */
export async function runTeardownCommands(
  session: Session,
  attempt: (part: () => Promise<unknown>) => Promise<unknown>,
  budgets?: Record<"steps" | "provisioner", AbortSignal>,
): Promise<void> {
  const { caller, context } = session;
  const { manifest } = context.loaded;
  const { steps, provisioner, timeout = DEFAULT_PROVISIONER_SECONDS } = manifest.phases.teardown ?? {};
  if (!context.ledger.record.started || (steps === undefined && provisioner === undefined)) return;
  const parts = { steps: steps ?? [], provisioner: provisioner === undefined ? [] : [{ run: provisioner, timeout }] };
  for (const part of ["steps", "provisioner"] as const) {
    const { begun = [] } = context.ledger.record;
    if (begun.includes(part)) continue;
    await attempt(async () => {
      context.ledger.update((record) => Object.assign(record, { begun: [...begun, part] }));
      context.signal = budgets?.[part] ?? context.signal;
      await runSteps(caller, parts[part], ["phases", "teardown", part]);
    });
  }
}

function tearsItselfDown({ context: { loaded, ledger } }: Session): boolean {
  const { steps, provisioner = steps } = loaded.manifest.phases.teardown ?? {};
  return providerNames(loaded.manifest)[0] === "provisioner" && ledger.record.started && provisioner !== undefined;
}

async function check(session: Session, result: PhaseResult): Promise<void> {
  const inspector = await session.inspector();
  result.assertions = await inspector.assertions("teardown", session.seen);
  result.isolationChecks = await inspector.isolationChecks("teardown", session.seen);
  await session.caller.close();
}

function reportRemaining(result: PhaseResult, remaining: string[], slot: string): void {
  result.status = "error";
  result.error = [
    result.error,
    "teardown could not remove everything. What remains:",
    ...remaining.map((thing) => `- ${thing}`),
  ]
    .filter(Boolean)
    .join("\n");
  result.help = `fix the cause, then run \`testenv sweep ${slot} --yes\``;
}

function abortsAfter(signal: AbortSignal, ms: number): AbortSignal {
  const later = new AbortController();
  const start = (): unknown => setTimeout(() => later.abort(signal.reason), ms).unref();
  if (signal.aborted) start();
  else signal.addEventListener("abort", start, { once: true });
  return shared(later.signal);
}
