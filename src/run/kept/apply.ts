import { join, relative } from "node:path";
import { StaleStackError } from "../../errors.js";
import type { Stack } from "../../providers/provider.js";
import type { Session } from "../session.js";
import { joined } from "./due.js";
import { NO_UPDATE, readNote, type Snapshot, type Update, writeNote } from "./snapshot.js";

/**
 * Does an update in place, and resolves to the services that it started over. `ready` follows. The images of `build`
 * are built too, in case they come out different. Throws `StaleStackError` when it takes a relaunch.
 */
export async function applyUpdate(
  session: Session,
  stack: Stack,
  snapshot: Snapshot,
  due: Update,
  build: string[],
): Promise<string[]> {
  const { context } = session;
  const { place, ledger, journal } = context;
  const { rebuild, reconfigure, restart } = joined(due, await syncFiles(session, stack, due));
  const provider = await session.provider();
  const toReplace = [...new Set([...rebuild, ...reconfigure])];
  if (toReplace.length > 0 && !provider?.update)
    throw new StaleStackError(`the image or the settings of ${toReplace.join(", ")} changed`);

  let [started, replaced]: [string[], string[]] = [[], []];
  if (provider?.update && toReplace.length + build.length > 0) {
    stack.detach();
    try {
      const updated = await provider.update(context, stack.layout, { rebuild, reconfigure, restart, build });
      ledger.update((record) => Object.assign(record, { layout: updated.layout }));
      snapshot.sources = updated.sources;
      ({ started, replaced } = updated);
    } finally {
      if (!context.signal.aborted) await session.attachStack();
    }
  }
  const rest = restart.filter((service) => !started.includes(service)).sort();
  const done = { ...NO_UPDATE, restart: [...started, ...rest], sync: due.sync };
  const sinceSave = joined(readNote(place, "since-save") ?? NO_UPDATE, done);
  const sync = sinceSave.sync.filter(({ rule }) => !replaced.includes(rule.service));
  writeNote(place, "since-save", { ...sinceSave, sync });
  if (rest.length > 0) {
    journal.emit("note", `restarting ${rest.join(", ")}`);
    await restartServices(session.stack ?? stack, rest);
  }
  return done.restart;
}

/** Resolves to what that leaves to do. */
export async function syncFiles({ context }: Session, stack: Stack, update: Update): Promise<Update> {
  const left = structuredClone(NO_UPDATE);
  for (const { rule, paths } of update.sync) {
    const { service, action, target = "/", command } = rule;
    if ([...update.rebuild, ...update.reconfigure].includes(service)) continue;
    context.journal.emit("note", `syncing ${service}`);
    const files = paths.map((path) => ({ path, target: join(target, relative(rule.path, path)) }));
    const needs = stack.sync ? await stack.sync(service, { files, command }) : "rebuild";
    if (needs === "rebuild") left.rebuild.push(service);
    else if (needs === "restart" || action === "sync+restart") left.restart.push(service);
  }
  return left;
}

export async function restartServices(stack: Stack, services: string[]): Promise<void> {
  if (!stack.restart) throw new StaleStackError(`${services.join(", ")} cannot be restarted`);
  await stack.restart(services);
}
