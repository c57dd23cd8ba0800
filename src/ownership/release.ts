import { lstatSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors.js";
import { endGroups } from "../host/groups.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { lazyEngine } from "../platforms/docker/lazy-engine.js";
import { type Owned, ownedGroups, ownedThings } from "../platforms/docker/owned.js";
import { holdsScratch, Ledger, type OwnedResources, shortcutPath } from "./record.js";
import { removeScratch, restoreFiles } from "./scratch-removal.js";

/** Release's own budget, whatever the run had left. */
const BUDGET_MS = 120_000;
/** How long the engine may keep refusing to remove something, as it does while another release is at it. */
const PATIENCE_MS = 3_000;

export interface ReleaseOptions {
  engine(): Promise<Engine>;
  /** A request of a program that was just killed may still be under way: look once more, this much later. */
  settleMs?: number;
}

/**
 * Removes all that a run made. Safe to repeat, and to run twice at once. Resolves to what remains, in words.
 * The markers and the record go last, so that whatever remains can still be found.
 */
export async function release(run: OwnedResources, options: ReleaseOptions): Promise<string[]> {
  const { remaining, markers } = await releaseStack(run, options);
  try {
    restoreFiles(run);
    if (remaining.length > 0) return remaining;
    removeShortcut(run);
    await removeScratch(run, options.engine);
    await Promise.all(markers.map((marker) => marker.remove()));
    return [];
  } catch (error) {
    return [...remaining, `the run's files in ${run.place.scratch} (${messageOf(error)})`];
  }
}

/** The first half of `release`: processes, containers, networks, volumes and images. */
export async function releaseStack(
  run: OwnedResources,
  options: ReleaseOptions,
): Promise<{ remaining: string[]; markers: Owned[] }> {
  const processes = await endProcesses(run);
  const { remaining, markers } = await clearEngine(run, options);
  return { remaining: [...processes, ...remaining], markers };
}

export async function endProcesses(run: OwnedResources): Promise<string[]> {
  return (await endGroups(ownedGroups(run))).map((pid) => `process ${pid}`);
}

export async function clearEngine(
  run: OwnedResources,
  options: ReleaseOptions,
): Promise<{ remaining: string[]; markers: Owned[] }> {
  if (!run.docker) return { remaining: [], markers: [] };
  const signal = AbortSignal.timeout(BUDGET_MS);
  const settled = performance.now() + (options.settleMs ?? 0);
  let refusedSince: number | undefined;
  try {
    const engine = await options.engine();
    for (;;) {
      const early = settled - performance.now();
      const owned = await ownedThings(engine, run, signal);
      const markers = owned.filter(({ kind }) => kind === "marker");
      if (owned.length === markers.length && early <= 0) return { remaining: [], markers };
      const refusals = await removeAll(owned.filter(({ kind }) => kind !== "marker"));
      refusedSince = refusals.length === 0 ? undefined : (refusedSince ?? performance.now());
      if (refusedSince !== undefined && performance.now() - refusedSince > PATIENCE_MS)
        return { remaining: refusals, markers };
      if (refusals.length > 0 || owned.length === markers.length) await sleep(100);
    }
  } catch (error) {
    return {
      remaining: [`whatever the run has on the engine, where we could not look: ${messageOf(error)}`],
      markers: [],
    };
  }
}

/** For an entry that knows only the scratch folder. A kept stack stays. */
export async function releaseScratch(scratch: string, env: NodeJS.ProcessEnv = process.env): Promise<string[]> {
  const record = Ledger.open(scratch)?.record;
  return record === undefined || record.kept ? [] : releaseAfresh(record, env);
}

/** `release`, with a connection of its own. */
export function releaseAfresh(run: OwnedResources, env: NodeJS.ProcessEnv = process.env): Promise<string[]> {
  const engine = lazyEngine(env);
  return release(run, { engine: engine.get, settleMs: 300 }).finally(engine.close);
}

function removeShortcut(run: OwnedResources): void {
  const link = shortcutPath(run.place.scratch);
  const isOurs = lstatSync(link, { throwIfNoEntry: false })?.uid === process.getuid?.();
  if (isOurs && holdsScratch(run)) rmSync(link, { force: true });
}

/** Containers go first. A volume, which can take long to empty, waits only for those that mount it. */
async function removeAll(things: Owned[]): Promise<string[]> {
  const attempt = ({ kind, name, remove }: Owned): Promise<string[]> =>
    remove().then(
      () => [],
      (error: unknown) => [`${kind} ${name} (${messageOf(error)})`],
    );
  const containers = things.filter(({ kind }) => kind === "container").map((it) => ({ ...it, gone: attempt(it) }));
  const others = things
    .filter(({ kind }) => kind !== "container")
    .map(async (thing) => {
      const users = containers.filter(({ volumes }) => thing.kind !== "volume" || volumes?.includes(thing.name));
      await Promise.all(users.map(({ gone }) => gone));
      return attempt(thing);
    });
  return (await Promise.all([...containers.map(({ gone }) => gone), ...others])).flat();
}
