import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { Failure, StaleStackError, UsageError } from "../../errors.js";
import { type FileChange, isDuring, typeOfPath } from "../../host/file-changes.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { shortPath } from "../../isolation/paths.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { Ledger, type RunPaths, unfinishedResetPath } from "../../ownership/record.js";
import { runState } from "../../ownership/sweep.js";
import { knownService } from "../../providers/layout.js";
import type { Stack } from "../../providers/provider.js";
import { firstFew, lastLines, tellsOfFault } from "../../result/excerpt.js";
import { editedSecrets, keepSecrets, requireLaunchSecrets } from "../known-secrets.js";
import { lock } from "../lock.js";
import { asTail, endOfLog } from "../logs.js";
import type { AttemptOptions } from "../options.js";
import { readyAgain } from "../phases/index.js";
import { Session } from "../session.js";
import { dueFor, isIdle, joined } from "./due.js";
import { launchOf, NO_UPDATE, repoOf, type Scan, scanSources, writeNote } from "./snapshot.js";

const SLOW_START_MS = 2500;

/** What a command asks for, beyond what changed files call for. */
export interface Wishes {
  /** Build and restart these. None: all that run. */
  restart?: string[];
  /** Start what has stopped, and read the settings even though no file has changed. */
  revive?: boolean;
  /** Why to launch it anew. */
  relaunch?: string;
}

export interface Current {
  /** To be finished by the caller. Its phases say what went wrong, if the stack is not ready. */
  session: Session;
  restarted: string[];
  /** Why it was launched anew. */
  relaunched?: string;
}

/** Takes hold of a kept stack, and gives it the files as they are now. */
export async function attachCurrent(
  ledger: Ledger,
  loaded: LoadedManifest,
  options: AttemptOptions,
  wishes: Wishes = {},
): Promise<Current> {
  if (runState(ledger.record) === "expired")
    throw new UsageError(`the stack in slot ${ledger.record.place.slot} has expired: run \`testenv up\``);
  const session = Session.attach(ledger, options, loaded);
  try {
    requireLaunchSecrets(session.context);
    session.announce();
    return { session, restarted: await bringUpToDate(session, wishes) };
  } catch (error) {
    if (error instanceof StaleStackError)
      session.context.journal.emit("note", `relaunching the stack with fresh data: ${error.why}`);
    await session.close();
    if (!(error instanceof StaleStackError)) throw error;
    const relaunched = await (await import("./relaunch.js")).relaunch(ledger, loaded, options);
    return { session: relaunched, restarted: [], relaunched: session.context.redactor.text(error.why) };
  }
}

export function describeChanges(place: RunPaths, changes: FileChange[]): string {
  const repo = repoOf(place);
  return firstFew(
    changes.map(({ path }) => shortPath(path, repo)),
    3,
  );
}

async function bringUpToDate(session: Session, wishes: Wishes): Promise<string[]> {
  const { context } = session;
  if (wishes.relaunch !== undefined) throw new StaleStackError(wishes.relaunch);
  const attach = async (): Promise<void> => {
    await session.attachStack();
    // Whatever the scan finds, since that leaves out what package managers fill.
    await Promise.all([session.stack?.refresh(), session.stack?.watchCrashes?.({ justReady: false })]);
  };
  const scanning = scanSources(context);
  await allSettledOrThrow([scanning, attach()]);
  const scan = sameLaunch(session, await scanning);
  const isCurrent = scan.states === scan.snapshot.files && scan.snapshot.unfinished === undefined;
  const isAsked = wishes.restart || wishes.revive || existsSync(unfinishedResetPath(context.place.scratch));
  if (isCurrent && !isAsked) return [];

  const asked = performance.now();
  const unlock = await lock(context, "update");
  try {
    const hasWaited = performance.now() - asked > 20;
    if (hasWaited) Object.assign(context.ledger.record, Ledger.open(context.place.scratch)?.record);
    return await update(session, hasWaited ? sameLaunch(session, await scanSources(context)) : scan, wishes);
  } finally {
    unlock();
  }
}

/** Throws unless the stack is one that this manifest would launch. */
function sameLaunch({ context, options }: Session, scan: Scan | undefined): Scan {
  if (scan === undefined) throw new StaleStackError("another version of testenv launched it");
  if (!isDeepStrictEqual(launchOf(context.loaded), scan.snapshot.launch))
    throw new StaleStackError("the manifest launches it differently now");
  const [secret] = scan.changes.length > 0 ? editedSecrets(context, options.env ?? process.env) : [];
  if (secret !== undefined) throw new StaleStackError(`the secret ${secret} changed`);
  return scan;
}

async function update(session: Session, { snapshot, changes, states }: Scan, wishes: Wishes): Promise<string[]> {
  const { context, stack, phases } = session;
  const { place, journal } = context;
  const asked = stack ? await askedFor(stack, wishes) : [];
  let due = joined(snapshot.unfinished ?? NO_UPDATE, await dueFor(context, snapshot, changes));
  if (due.relaunch !== undefined) throw new StaleStackError(due.relaunch);
  const note = (unfinished?: typeof due): void =>
    writeNote(place, "snapshot", { ...snapshot, files: states, unfinished });
  if (stack === undefined) {
    note();
    return [];
  }
  const rememberSecrets = (): void => keepSecrets(context, session.options.env ?? process.env);
  rememberSecrets();
  if (existsSync(unfinishedResetPath(place.scratch))) await finishReset(session);

  const mayBeSettings = changes.some(({ path }) => !["program", "support"].includes(typeOfPath(path)));
  // The first refresh may have come before it.
  const isRecent = changes.some(
    ({ file }) => !file || isDuring(file, [session.startedAt.getTime(), Number.POSITIVE_INFINITY]),
  );
  let restarted: string[] = [];
  const result = phases.begin("launch");
  try {
    const [reconfigure] = await Promise.all([
      mayBeSettings || wishes.revive || wishes.restart
        ? changedSettings(session, stack, snapshot.sources.settings)
        : [],
      isRecent ? stack.refresh() : undefined,
    ]);
    due = joined(due, { ...NO_UPDATE, reconfigure, restart: asked });
    note(isIdle(due) ? undefined : due);
    if (!isIdle(due)) {
      if (changes.length > 0) journal.emit("note", `${describeChanges(place, changes)} changed`);
      // The change may be what mends them, so they fail no test.
      for (const { service, how } of (await stack.crashes?.()) ?? [])
        journal.warn(`before this update, service ${service} ${how}`);
      const { applyUpdate } = await import("./apply.js");
      restarted = await applyUpdate(session, stack, snapshot, due, wishes.restart ? asked : []).finally(
        rememberSecrets,
      );
      note(due);
    }
  } catch (error) {
    if (error instanceof StaleStackError) throw error;
    await phases.blame(result, error, context);
    if (error instanceof Failure && error.blame.service !== undefined)
      result.help ??= "if it needs fresh data, run `testenv up --fresh`";
  }
  phases.end(result);
  if (!phases.failed && (!isIdle(due) || wishes.revive)) {
    const slow = setTimeout(() => showFaults(session, restarted), SLOW_START_MS);
    if (await readyAgain(session).finally(() => clearTimeout(slow))) note();
  }
  if (phases.failed && !context.signal.aborted) await reportCrashes(session);
  return restarted;
}

/** After an update or a reset that failed. The next reset would keep them for a test whose code may be mended. */
async function reportCrashes({ stack, context, phases }: Session): Promise<void> {
  const blamed = phases.list("").map(({ logTail }) => logTail?.service);
  for (const { service, how } of (await stack?.crashes?.().catch(() => [])) ?? [])
    if (!blamed.includes(service)) context.journal.warn(`service ${service} ${how}`);
}

/** A development server prints its error and stays up, so the wait would say nothing until its time is over. */
async function showFaults({ context, stack, startedAt }: Session, services: string[]): Promise<void> {
  const isReady = (service: string): boolean =>
    context.journal.events.some(({ type, message }) => type === "service.ready" && message.startsWith(`${service} `));
  for (const service of services) {
    const log = await endOfLog(context, stack, service, { since: startedAt.getTime() / 1000, tail: 200 });
    if (!isReady(service) && tellsOfFault(lastLines(log, 3)))
      context.journal.warn(`${service} is not ready, and its log ends in an error:\n${asTail(service, log)?.text}`);
  }
}

async function askedFor(stack: Stack, { restart, revive }: Wishes): Promise<string[]> {
  if (restart?.length) return restart.map((name) => knownService(stack.layout, name));
  if (!restart && !revive) return [];
  const found = Object.entries(stack.layout.services).map(async ([name, { ports }]) => {
    const instances = await stack.observe(name);
    const isDown = instances.some(
      ({ status, exitCode }) => status === "exited" && (exitCode !== 0 || ports.length > 0),
    );
    const runs = instances.some(({ status }) => status === "running" || status === "restarting");
    return isDown || (restart && runs) ? [name] : [];
  });
  return (await Promise.all(found)).flat();
}

/** No test may run on what a reset that failed, or was interrupted, has left. */
async function finishReset(session: Session): Promise<void> {
  await reportCrashes(session);
  try {
    await (await import("../reset.js")).resetStack(session);
  } catch {
    session.context.signal.throwIfAborted();
    throw new StaleStackError("its last reset cannot be finished");
  }
}

/** The services that are new, or whose settings differ. */
async function changedSettings(session: Session, stack: Stack, before?: Record<string, string>): Promise<string[]> {
  if (before === undefined) return [];
  const now = (await (await session.provider())?.settings?.(session.context, stack.layout)) ?? {};
  const gone = Object.keys(before).find((part) => !Object.hasOwn(now, part));
  if (gone !== undefined) throw new StaleStackError(`${gone} is no longer in it`);
  const parts = Object.keys(now).filter((part) => before[part] !== now[part]);
  const shared = parts.find((part) => Object.hasOwn(before, part) && !Object.hasOwn(stack.layout.services, part));
  if (shared !== undefined) throw new StaleStackError(`the settings of ${shared} changed`);
  return parts;
}
