import { rmSync, writeFileSync } from "node:fs";
import { runSteps } from "../actions/steps.js";
import { awaitProbes } from "../checks/probes.js";
import { Failure, messageOf, UsageError } from "../errors.js";
import { resetObstacle } from "../manifest/audit/reset.js";
import { readyTimeoutMs } from "../manifest/uses.js";
import { unfinishedResetPath } from "../ownership/record.js";
import type { Restart } from "../providers/provider.js";
import { duration } from "../report/style.js";
import { resetToCurrent } from "./kept/saved-data.js";
import { lock } from "./lock.js";
import { logTail } from "./logs.js";
import type { Session } from "./session.js";

/** Puts the stack's data back and waits until it answers. Never throws a `Failure`: no test has looked at anything. */
export async function resetStack(session: Session): Promise<{ restarted: Restart[]; durationMs: number }> {
  const { context, caller, stack } = session;
  const { loaded, ledger, journal } = context;
  const { dataSaved = "its data was not saved when it started; start one with `testenv up`" } = ledger.record;
  const obstacle = resetObstacle(loaded) ?? (dataSaved === true ? undefined : dataSaved);
  if (obstacle !== undefined || !stack?.reset)
    throw new UsageError(`the stack cannot be reset: ${obstacle ?? "its provider has no way to"}`);

  const unlock = await lock(context, "reset");
  const started = performance.now();
  journal.emit("waiting", "resetting the stack");
  try {
    // Connections and sessions would outlive their servers. The next call opens new ones.
    await caller.close();
    writeFileSync(unfinishedResetPath(context.place.scratch), "");
    const timeoutMs = readyTimeoutMs(loaded.manifest);
    const repeatSteps = (): Promise<void> =>
      runSteps(caller, loaded.manifest.phases.connection?.steps ?? [], ["phases", "connection", "steps"]);
    const restarted = await resetToCurrent(session, stack, stack.reset.bind(stack), { timeoutMs, repeatSteps });
    await awaitProbes(caller, timeoutMs);
    rmSync(unfinishedResetPath(context.place.scratch));
    const durationMs = Math.round(performance.now() - started);
    journal.emit("note", `reset in ${duration(durationMs)}: ${describeRestarts(restarted)}`);
    return { restarted, durationMs };
  } catch (error) {
    context.signal.throwIfAborted();
    const { service, output } = error instanceof Failure ? error.blame : {};
    const tail = service === undefined ? undefined : await logTail(context, stack, service);
    const lines = [`the stack could not be reset: ${messageOf(error)}`, output, tail?.text];
    throw new Error(context.redactor.text(lines.filter(Boolean).join("\n")));
  } finally {
    unlock();
  }
}

export function describeRestarts(restarts: Restart[]): string {
  const told = new Map(restarts.map(({ service, why }) => [service, why ? `${service} (${why})` : service]));
  return told.size === 0 ? "nothing had changed" : `restarted ${[...told.values()].join(", ")}`;
}
