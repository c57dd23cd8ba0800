import { abortsAfter } from "../../host/interrupt.js";
import type { Action } from "../../manifest/schema/actions.js";
import { claimedPlatforms } from "../../platforms/registry.js";
import type { ActionResult, PhaseName, PhaseResult } from "../../result/schema.js";
import type { Session } from "../session.js";
import * as crashes from "./crashes.js";
import { emitConnection, reserveEmitted, restoreEmitted } from "./emit.js";
import { keepLastFiles } from "./last-files.js";
import { saveData } from "./save-data.js";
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
    { run: reserveEmitted },
    { run: start.beginLaunch },
    { run: start.steps },
    { run: start.launchStack },
    { run: start.checkLaunch, always: true },
    { run: start.assertions },
  ],
  await_ready: [
    { run: crashes.checkServiceNames },
    { run: start.awaitReady },
    { run: crashes.watchCrashes },
    { run: start.assertions },
  ],
  connection: [
    { run: start.steps },
    { run: emitConnection },
    { run: start.assertions },
    { run: start.checkEmitted },
    { run: saveData },
  ],
  test: [{ run: runActions }, { run: start.assertions }, { run: crashes.testForCrashes, always: true }],
  teardown: [
    { run: crashes.failOnCrashes },
    { run: end.stopAndSaveLogs, graceMs: 300 },
    { run: end.clearEarly, always: true },
    // A slow step must not use up the time of the command that releases the stack.
    { run: end.steps, graceMs: ({ phases }) => (phases.teardown?.provisioner ? 900 : 1_800) },
    { run: keepLastFiles, always: true },
    { run: end.provisioner, graceMs: 1_800 },
    { run: end.countRemaining, graceMs: 1_800 },
    { run: end.removeStack, always: true },
    { run: end.checks, graceMs: 2_500 },
    { run: restoreEmitted, always: true },
    { run: end.removeTheRest, always: true },
  ],
};

/** Setup to connection. True when the stack is ready for tests. Nothing changes the tree until `looked` resolves. */
export async function acquire(session: Session, looked: Promise<unknown>): Promise<boolean> {
  const { steps, assert } = session.context.loaded.manifest.phases.setup ?? {};
  for (const phase of ["setup", "launch", "await_ready", "connection"] as const) {
    if (phase !== "setup" || steps || assert) await looked;
    await runPhase(session, phase);
    if (session.phases.failed) return false;
  }
  return true;
}

/** For a kept stack of which services were restarted. */
export async function readyAgain(session: Session): Promise<boolean> {
  await runPhase(session, "await_ready");
  return !session.phases.failed;
}

/** Resolves to the results of the actions, in the manifest's order. */
export async function test(session: Session, actions: Action[]): Promise<ActionResult[]> {
  session.actions = actions;
  await runPhase(session, "test");
  const unreached = notReached(session, actions, "the run was interrupted");
  return [...unreached.map((it) => session.results.get(it.name) ?? it), ...session.crashTests];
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
    return {
      ...task,
      grace: ms === undefined ? undefined : AbortSignal.any([abortsAfter(interrupt, ms), session.context.cutOff]),
    };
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
  if (!interrupt.aborted && phase !== "teardown") await blamePlatform(session, result);
  phases.end(result);
}

/** What went wrong while a platform was away says nothing about the stack. */
async function blamePlatform({ context, phases, results, crashTests }: Session, result: PhaseResult): Promise<void> {
  const checks = [...result.assertions, ...result.isolationChecks];
  if (![result, ...checks].some(({ status }) => status === "fail")) return;
  try {
    const { record } = context.ledger;
    for (const platform of claimedPlatforms(record)) await platform.assertSteady?.(context.connections, record);
  } catch (error) {
    for (const each of [result, ...checks, ...results.values()]) if (each.status === "fail") each.status = "error";
    crashTests.length = 0;
    await phases.blame(result, error, context);
  }
}
