import type { Action } from "../../manifest/schema/actions.js";
import type { ActionResult, PhaseName } from "../../result/schema.js";
import type { Session } from "../session.js";
import { emitConnection } from "./emit.js";
import * as start from "./start-up.js";
import type { Task } from "./task.js";
import * as end from "./teardown.js";
import { notReached, runActions } from "./test.js";

/** The six phases. After an interrupt all must be gone in 3 s: teardown's `graceMs` are the shares of that. */
const PHASES: Record<PhaseName, Task[]> = {
  setup: [
    { run: start.requireClaim },
    { run: start.checkSecrets },
    { run: start.steps },
    { run: start.planLaunch },
    { run: start.assertions },
  ],
  launch: [
    { run: start.beginLaunch },
    { run: start.steps },
    { run: start.launchStack },
    { run: start.checkLaunch, always: true },
    { run: start.assertions },
  ],
  await_ready: [{ run: start.awaitReady }, { run: start.assertions }],
  connection: [{ run: start.steps }, { run: emitConnection }, { run: start.assertions }, { run: start.checkEmitted }],
  test: [{ run: runActions }, { run: start.assertions }],
  teardown: [
    { run: end.stopAndSaveLogs, graceMs: 300 },
    { run: end.clearEarly, always: true },
    // A slow step must not use up the time of the command that releases the stack.
    { run: end.steps, graceMs: ({ phases }) => (phases.teardown?.provisioner ? 900 : 1_800) },
    { run: end.provisioner, graceMs: 1_800 },
    { run: end.countRemaining, graceMs: 1_800 },
    { run: end.removeStack, always: true },
    { run: end.checks, graceMs: 2_500 },
    { run: end.removeTheRest, always: true },
  ],
};

/** Setup to connection. True when the stack is ready for tests. */
export async function acquire(session: Session): Promise<boolean> {
  for (const phase of ["setup", "launch", "await_ready", "connection"] as const) {
    await runPhase(session, phase);
    if (session.phases.failed) return false;
  }
  return true;
}

/** Resolves to the results of the actions, in the manifest's order. */
export async function test(session: Session, actions: Action[]): Promise<ActionResult[]> {
  session.actions = actions;
  await runPhase(session, "test");
  return notReached(session, actions, "the run was interrupted").map((it) => session.results.get(it.name) ?? it);
}

export function teardown(session: Session): Promise<void> {
  return runPhase(session, "teardown");
}

async function runPhase(session: Session, phase: PhaseName): Promise<void> {
  const { phases } = session;
  const interrupt = session.context.signal;
  const result = phases.begin(phase);
  const tasks = PHASES[phase].map(({ graceMs, ...task }) => {
    const ms = typeof graceMs === "function" ? graceMs(session.context.loaded.manifest) : graceMs;
    return { ...task, grace: ms === undefined ? undefined : abortsAfter(interrupt, ms) };
  });
  let stopped = false;
  for (const { run, always, grace } of tasks) {
    if (!always && !grace && (stopped || interrupt.aborted)) continue;
    const caller = grace ? session.callerUntil(grace) : session.caller;
    const { context } = caller;
    try {
      if ((await run({ session, context, caller, phase, result })) === "stop") stopped = true;
    } catch (error) {
      stopped = true;
      await phases.blame(result, error, context);
    }
    if (grace) await caller.close();
  }
  if (interrupt.aborted && phase !== "teardown") await phases.blame(result, interrupt.reason, session.context);
  phases.end(result);
}

function abortsAfter(signal: AbortSignal, ms: number): AbortSignal {
  const later = new AbortController();
  const startClock = (): unknown => setTimeout(() => later.abort(signal.reason), ms).unref();
  if (signal.aborted) startClock();
  else signal.addEventListener("abort", startClock, { once: true });
  return later.signal;
}
