import { isShownAmong } from "../../actions/shown-name.js";
import { runSuite } from "../../actions/suite.js";
import { couldNotTell } from "../../checks/finding.js";
import { hostCommandsIsolated } from "../../checks/host-commands.js";
import { messageOf } from "../../errors.js";
import type { Action } from "../../manifest/schema/actions.js";
import type { ActionResult } from "../../result/schema.js";
import { isFailure, worst } from "../../result/status.js";
import { tokenKeeper } from "../known-secrets.js";
import { logsOfFailure } from "../logs.js";
import { partsOf } from "../selection.js";
import type { Session } from "../session.js";
import type { PhaseRun } from "./task.js";

/** After this many failures, the rest go without a log tail. */
const MOST_LOG_TAILS = 25;
/** The same for the logs of all other services, which cost more to read. */
const MOST_WITH_OTHERS = 5;

export async function runActions({ session, context, caller, result: phase }: PhaseRun): Promise<void> {
  const { options, actions, results } = session;
  const { policy = "fail-fast", concurrency = 1 } = context.loaded.manifest.phases.test;
  const tails: Promise<unknown>[] = [];
  const isRecorded = recordedBy(session);
  const onResult = (result: ActionResult, { name }: Action): void => {
    if (!isRecorded(name)) return;
    // The result's own name may be redacted.
    results.set(name, result);
    if (!isFailure(result.status) || session.stack === undefined || tails.length === MOST_LOG_TAILS) return;
    const logs = logsOfFailure(context, session.stack, result, { withOthers: tails.length < MOST_WITH_OTHERS });
    tails.push(Promise.all([logs.then((found) => Object.assign(result, found)), noteOutOfMemory(session, result)]));
  };

  // `logs --follow` must know a token before a service is sent it, and so can log it.
  if (context.ledger.record.kept) caller.onHidden = tokenKeeper(context, options.env ?? process.env);

  // An old failure must not hide a new one from the gate, nor a replayed one the action that is retried.
  const failFast = policy === "fail-fast" && options.runClass !== "regression" && options.retry === undefined;
  try {
    await runSuite(caller, {
      actions,
      command: options.command,
      partOf: partsOf(options),
      failFast,
      concurrency: options.concurrency ?? concurrency,
      queue: session.queue,
      isFresh: session.launchedAtMs !== undefined,
      async reset() {
        // What services log as they are stopped did not cause an earlier failure.
        await Promise.all(tails);
        await (await import("../reset.js")).resetStack(session);
      },
      onResult,
    });
  } finally {
    await Promise.all(tails);
    phase.status = worst([...results.values()].map(({ status }) => status));
  }
  if (phase.status === "skip") phase.reason = "every action was skipped";
}

/** To a request, a service that the kernel killed looks like any other refused connection. */
async function noteOutOfMemory({ stack }: Session, result: ActionResult): Promise<void> {
  const { service } = result;
  if (service === undefined) return;
  const instances = (await stack?.observe(service).catch(() => [])) ?? [];
  if (!instances.some(({ outOfMemory }) => outOfMemory)) return;
  result.reason = `service ${service} ran out of memory and was killed; ${result.reason}`;
}

/** A run without a teardown phase reports this check with its tests. */
export async function checkHostCommands({ context, phases }: Session): Promise<void> {
  const isOn = context.loaded.manifest.phases.teardown?.isolationChecks?.hostCommandsIsolated !== false;
  if (!isOn || context.guards.started.guarded === 0) return;
  const finding = await hostCommandsIsolated({ context }).catch((error) =>
    couldNotTell(`could not look: ${messageOf(error)}`),
  );
  phases.addChecks("test", [{ check: "hostCommandsIsolated", ...finding }]);
}

export function notReached(session: Session, actions: Action[], reason: string): ActionResult[] {
  const isRecorded = recordedBy(session);
  return actions
    .filter(({ name }) => isRecorded(name))
    .map(({ name, skip }) => ({
      name,
      status: "skip",
      durationMs: 0,
      reason: skip ?? reason,
      skipped: skip ? "declared" : "stopped",
    }));
}

function recordedBy({ options: { retry } }: Session): (name: string) => boolean {
  return retry === undefined ? () => true : isShownAmong(retry);
}
