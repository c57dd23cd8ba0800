import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "../actions/attempt.js";
import type { Call } from "../actions/call.js";
import type { Caller } from "../actions/caller.js";
import { inSeconds } from "../actions/deadline.js";
import { excerptOf, type Outcome } from "../actions/outcome.js";
import { Failure, type ManifestPath } from "../errors.js";
import type { Probe } from "../manifest/schema/actions.js";
import { isHttpProbe } from "../manifest/target.js";

const DEFAULT_INTERVAL_SECONDS = 5;
const SHORTEST_PAUSE_MS = 10;
/** The pause is this share of the time waited so far, so a stack is never found ready much later than it was. */
const PAUSE_SHARE = 0.05;
const SHORTEST_LOOK_MS = 1000;
const REMINDER_MS = 5000;

/** Polls `await_ready.poll` until every probe holds. Throws a `Failure` when the time is up or a service dies. */
export async function awaitProbes(caller: Caller, timeoutMs: number): Promise<void> {
  const probes = caller.context.loaded.manifest.phases.await_ready?.poll ?? [];
  const started = performance.now();
  const givenUp = new AbortController();
  const wait = {
    started,
    deadline: started + timeoutMs,
    givenUp: AbortSignal.any([givenUp.signal, caller.context.signal]),
  };
  try {
    await Promise.all(
      probes.map((probe, index) => poll(caller, probe, ["phases", "await_ready", "poll", index], wait)),
    );
  } finally {
    givenUp.abort();
  }
}

interface Wait {
  started: number;
  deadline: number;
  /** Another probe has failed, or the run was interrupted. */
  givenUp: AbortSignal;
}

async function poll(caller: Caller, probe: Probe, at: ManifestPath, wait: Wait): Promise<void> {
  const { journal, loaded } = caller.context;
  const longestPauseMs = (loaded.manifest.phases.await_ready?.interval ?? DEFAULT_INTERVAL_SECONDS) * 1000;
  let told: Outcome | undefined;
  let remindAt = 0;
  for (;;) {
    const deadline = Math.max(wait.deadline, performance.now() + SHORTEST_LOOK_MS);
    const outcome = await attempt(caller, callOf(probe), { deadline });
    wait.givenUp.throwIfAborted();
    if (outcome.status === "pass") return;
    if (outcome.status === "skip") return journal.warn(`probe "${probe.probe}" was skipped: ${outcome.reason}`);
    if (outcome.final) throw failure(`probe "${probe.probe}" cannot hold`, outcome, at);
    told = outcome.unmet[0] === "timeout" && told ? told : outcome;
    await caller.stacks.stack()?.assertAlive();
    const now = performance.now();
    const waitedMs = now - wait.started;
    if (now >= wait.deadline) throw failure(`probe "${probe.probe}" timed out after ${inSeconds(waitedMs)}`, told, at);
    if (now >= remindAt) {
      journal.emit("waiting", `probe "${probe.probe}": ${told.reason}`);
      remindAt = now + Math.max(REMINDER_MS, waitedMs / 2);
    }
    const pauseMs = Math.min(Math.max(SHORTEST_PAUSE_MS, waitedMs * PAUSE_SHARE), longestPauseMs, wait.deadline - now);
    await sleep(pauseMs, undefined, { signal: wait.givenUp });
  }
}

function callOf({ probe, args, connection, expect }: Probe): Call {
  if (!isHttpProbe(probe)) return { invoke: { tool: probe, args, connection } };
  const status = /^http_(\d{3})$/.exec(expect ?? "")?.[1];
  return { invoke: { http: probe }, expect: status ? { status: Number(status) } : undefined };
}

function failure(what: string, { reason, service, reply }: Outcome, at: ManifestPath): Failure {
  return new Failure(`${what}: ${reason}`, { at, service, output: reply && excerptOf(reply) });
}
