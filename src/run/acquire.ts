import { runSteps } from "../actions/steps.js";
import { awaitProbes } from "../checks/probes.js";
import { type Plan, refusalFailure } from "../providers/provider.js";
import type { PhaseName, PhaseResult } from "../result/schema.js";
import { isFailure } from "../result/status.js";
import type { Unclaimed } from "./claim.js";
import { emitConnection, stampOf } from "./emit.js";
import type { Session } from "./session.js";

const DEFAULT_READY_SECONDS = 180;

/** Setup to connection. True when the stack is ready for tests. */
export async function acquire(session: Session, unclaimed: Unclaimed | undefined): Promise<boolean> {
  const { phases, context } = session;
  if (!(await phases.run("setup", (result) => (unclaimed ? Promise.reject(unclaimed.error) : setup(session, result)))))
    return false;

  const emittedBefore = stampOf(context);
  return (
    (await phases.run("launch", (result) => launch(session, result))) &&
    (await phases.run("await_ready", (result) => awaitReady(session, result))) &&
    (await phases.run("connection", async (result) => {
      await steps(session, "connection");
      await emitConnection(session, emittedBefore);
      await assert(session, "connection", result);
    })) &&
    (await checkEmitted(session))
  );
}

async function setup(session: Session, result: PhaseResult): Promise<void> {
  const { context, seen } = session;
  const { ledger, loaded } = context;
  const inspector = await session.inspector();
  result.isolationChecks = await inspector.isolationChecks("setup", seen, ["allRequiredSecretsPresent"]);
  if (result.isolationChecks.some(({ status }) => isFailure(status))) return;

  const provider = await session.provider();
  if (loaded.manifest.phases.setup?.steps?.length) noteStart(session);
  await steps(session, "setup");
  const plan = await provider?.plan(context);
  seen.plan = plan;
  ledger.update((record) => Object.assign(record, { ownProjects: plan?.ownProjects ?? [] }));
  for (const { rule, service, message, warning } of plan?.changes ?? []) {
    const text = service === undefined ? message : `${service}: ${message}`;
    if (warning) context.journal.warn(text);
    else context.journal.emit("change", text, { payload: { rule } });
  }

  result.isolationChecks = await inspector.isolationChecks("setup", seen);
  if (plan?.refusals.length) throw refusalFailure(plan.refusals);
  await assert(session, "setup", result);
}

async function launch(session: Session, result: PhaseResult): Promise<void> {
  const { seen } = session;
  const { plan } = seen;
  const inspector = await session.inspector();
  noteStart(session);
  try {
    if (plan === undefined) Object.assign(result, { status: "skip", reason: "the manifest launches nothing" });
    else await start(session, plan);
  } finally {
    // Also after a failed launch, which may have failed for just what these look at.
    result.isolationChecks = await inspector.isolationChecks("launch", seen, [
      "distinctDockerProject",
      "fullyProjectedPorts",
    ]);
  }
  await assert(session, "launch", result);
}

async function start(session: Session, plan: Plan): Promise<void> {
  const { context } = session;
  const { ledger } = context;
  if (session.testsFromHost) context.guards.warmUp();
  await steps(session, "launch");
  const stack = await plan.launch({ readyTimeoutMs: readyTimeoutMs(session) }).catch(async (error: unknown) => {
    // What did start has logs that explain the failure, and is what --keep keeps.
    if (!context.signal.aborted) await session.attachStack().catch(() => {});
    throw error;
  });
  session.stack = stack;
  ledger.update((record) => Object.assign(record, { layout: stack.layout }));
}

async function awaitReady(session: Session, result: PhaseResult): Promise<void> {
  const timeoutMs = readyTimeoutMs(session);
  const started = performance.now();
  await session.stack?.ready({
    timeoutMs,
    everyService: session.options.awaitEveryService,
    fromHost: session.testsFromHost,
  });
  await awaitProbes(session.caller, timeoutMs - (performance.now() - started));
  await assert(session, "await_ready", result);
}

/** The format lists this check under launch, but the file is only due by the end of the connection phase. */
async function checkEmitted(session: Session): Promise<boolean> {
  const checks = await (await session.inspector()).isolationChecks("launch", session.seen, [
    "connectionManifestEmitted",
  ]);
  return session.phases.amend("launch", (result) => result.isolationChecks.push(...checks));
}

function steps({ caller, context }: Session, phase: "setup" | "launch" | "connection"): Promise<void> {
  return runSteps(caller, context.loaded.manifest.phases[phase]?.steps ?? [], ["phases", phase, "steps"]);
}

async function assert(session: Session, phase: PhaseName, result: PhaseResult): Promise<void> {
  result.assertions = await (await session.inspector()).assertions(phase, session.seen);
}

function noteStart({ context: { ledger } }: Session): void {
  if (!ledger.record.started) ledger.update((record) => Object.assign(record, { started: true }));
}

function readyTimeoutMs({ context }: Session): number {
  return (context.loaded.manifest.phases.await_ready?.timeout ?? DEFAULT_READY_SECONDS) * 1000;
}
