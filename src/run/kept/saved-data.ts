import { Failure } from "../../errors.js";
import type { ResetOptions, Restart, Stack } from "../../providers/provider.js";
import type { Session } from "../session.js";
import { readNote, writeNote } from "./snapshot.js";

/**
 * Resets a stack whose data may have been saved under older code. The services that have changed since then start
 * over on that data, so that they migrate it, and the outcome is saved in its place.
 */
export async function resetToCurrent(
  session: Session,
  stack: Stack,
  reset: (options: ResetOptions) => Promise<Restart[]>,
  options: ResetOptions,
): Promise<Restart[]> {
  const { place, ledger } = session.context;
  const since = readNote(place, "since-save");
  if (since === undefined) return reset(options);

  const { restartServices, syncFiles } = await import("./apply.js");
  const { timeoutMs } = options;
  const restarted = await reset(options).catch((error: unknown) => {
    // New code need not start on data that is not yet migrated.
    if (error instanceof Failure && since.restart.includes(error.blame.service ?? "")) return [];
    throw error;
  });
  const left = await syncFiles(session, stack, since);
  if (left.rebuild.length > 0) throw new Error(`${left.rebuild.join(", ")} stopped; run \`testenv up --fresh\``);
  const services = [...new Set([...since.restart, ...left.restart])].filter((name) => name in stack.layout.services);
  await restartServices(stack, services);
  await stack.ready({ timeoutMs, fromHost: session.testsFromHost });
  // A save that is cut short leaves neither the old data nor the new.
  ledger.update((record) => Object.assign(record, { dataSaved: "saving its data failed; run `testenv up --fresh`" }));
  await stack.saveData?.({ timeoutMs });
  ledger.update((record) => Object.assign(record, { dataSaved: true }));
  writeNote(place, "since-save", undefined);
  return [...restarted, ...services.map((service) => ({ service, why: "its files had changed" }))];
}
