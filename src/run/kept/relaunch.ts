import { within } from "../../isolation/paths.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { Ledger, randomName } from "../../ownership/record.js";
import { portsByKey } from "../../providers/layout.js";
import type { RunEvent } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { tearDownKept } from "../attach.js";
import { leaveUp } from "../leave-up.js";
import type { AttemptOptions } from "../options.js";
import { choosePaths } from "../paths.js";
import { Session } from "../session.js";
import { start } from "../start.js";

/**
 * Tears a kept stack down and launches it anew, in its slot and on its ports. One that fails to start stays too, so
 * that its logs can be read and the next command tries again. Resolves to a session on it.
 */
export async function relaunch(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions): Promise<Session> {
  const { place, layout, namedPorts, expiresAt, formerPorts } = ledger.record;
  const params = Object.entries(place.params).filter(([name]) => Object.hasOwn(loaded.manifest.params ?? {}, name));
  const ports = { ...formerPorts, ...namedPorts, ...Object.fromEntries(layout ? portsByKey(layout) : []) };
  const launching: AttemptOptions = {
    ...options,
    slot: place.slot,
    profile: options.profile ?? place.profile,
    params: { ...Object.fromEntries(params), ...options.params },
    workdir:
      options.workdir ??
      (within(place.workdir, place.scratch) || place.workdir === place.src ? undefined : place.workdir),
    keepMinutes: Math.max(1, (Date.parse(expiresAt) - Date.now()) / 60_000),
    formerPorts: ports,
    mayReset: true,
    // The process that takes these guards over keeps their sockets.
    socketName: randomName(7),
    onEvent: (event: RunEvent) => event.type !== "run.start" && options.onEvent?.(event),
  };
  // Bad usage must cost no stack.
  choosePaths(loaded, launching, { runsSetup: true });

  const startedAt = new Date();
  const { result } = await tearDownKept(ledger, { env: options.env, signal: options.signal });
  options.signal?.throwIfAborted();
  const { session, ready } = await start(loaded, launching, { withStack: true });
  for (const { error, assertions, isolationChecks } of result.phases) {
    const details = [...assertions, ...isolationChecks].flatMap((it) => (isFailure(it.status) ? [it.detail] : []));
    for (const fault of [error, ...details])
      if (fault) session.context.journal.warn(`the old stack's teardown: ${fault}`);
  }
  session.context.ledger.update((record) => Object.assign(record, { formerPorts: ports }));
  await leaveUp(session);
  if (!ready) return session;

  await session.close();
  const attached = Session.attach(new Ledger(session.context.ledger.record), options, loaded);
  Object.assign(attached, { startedAt });
  attached.context.journal.events.push(...session.context.journal.events);
  try {
    await attached.attachStack();
    await attached.stack?.watchCrashes?.({ justReady: false });
    return attached;
  } catch (error) {
    await attached.close();
    throw error;
  }
}
