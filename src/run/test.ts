import { runSuite } from "../actions/suite.js";
import type { Action } from "../manifest/schema/actions.js";
import type { ActionResult } from "../result/schema.js";
import { isFailure, worst } from "../result/status.js";
import { logTail } from "./logs.js";
import { partsOf } from "./selection.js";
import type { Session } from "./session.js";

/** After this many failures, the rest go without a log tail. */
const MOST_LOG_TAILS = 25;

/** The test phase. Resolves to the results of the actions, in the manifest's order. */
export async function test(session: Session, actions: Action[]): Promise<ActionResult[]> {
  const { context, options, caller } = session;
  const { policy = "fail-fast", concurrency = 1, assert } = context.loaded.manifest.phases.test;
  const results = new Map<string, ActionResult>();
  const tails: Promise<unknown>[] = [];
  const onResult = (result: ActionResult): void => {
    if (options.retry?.includes(result.name) === false) return;
    results.set(result.name, result);
    if (!isFailure(result.status) || result.service === undefined || tails.length === MOST_LOG_TAILS) return;
    tails.push(
      Promise.all([
        logTail(context, session.stack, result.service).then((tail) => Object.assign(result, { logTail: tail })),
        noteOutOfMemory(session, result, result.service),
      ]),
    );
  };

  await session.phases.run("test", async (phase) => {
    // An old failure must not hide a new one from the gate, nor a replayed one the action that is retried.
    const failFast = policy === "fail-fast" && options.runClass !== "regression" && options.retry === undefined;
    try {
      const partOf = partsOf(options);
      await runSuite(caller, { actions, failFast, concurrency: options.concurrency ?? concurrency, partOf, onResult });
    } finally {
      await Promise.all(tails);
      phase.status = worst([...results.values()].map(({ status }) => status));
    }
    if (phase.status === "skip") phase.reason = "every action was skipped";
    if (assert?.length) phase.assertions = await (await session.inspector()).assertions("test", session.seen);
  });
  return notReached(session, actions, "the run was interrupted").map(
    (unreached) => results.get(unreached.name) ?? unreached,
  );
}

/** To a request, a service that the kernel killed looks like any other refused connection. */
async function noteOutOfMemory({ stack }: Session, result: ActionResult, service: string): Promise<void> {
  const instances = (await stack?.observe(service).catch(() => [])) ?? [];
  if (!instances.some(({ outOfMemory }) => outOfMemory)) return;
  result.reason = `service ${service} ran out of memory and was killed; ${result.reason}`;
}

export function notReached({ options }: Session, actions: Action[], reason: string): ActionResult[] {
  return actions
    .filter(({ name }) => options.retry?.includes(name) ?? true)
    .map(({ name, skip }) => ({
      name,
      status: "skip",
      durationMs: 0,
      reason: skip ?? reason,
      skipped: skip ? "declared" : "stopped",
    }));
}
