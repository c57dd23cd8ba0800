import { execFile } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { messageOf } from "../errors.js";
import { withConnections } from "../platforms/connections.js";
import type { Released, ReleaseOptions } from "../platforms/platform.js";
import { claimedPlatforms, hostPlatform } from "../platforms/registry.js";
import { holdsScratch, Ledger, type OwnedResources, recordPath, shortcutPath } from "./record.js";
import { putBack } from "./replaced-file.js";
import { awaitWatchdog } from "./watchdog.js";

/**
 * Removes all that a run made. Safe to repeat, and to run twice at once. Resolves to what remains, in words.
 * The markers and the record go last, so that whatever remains can still be found.
 */
export async function release(run: OwnedResources, options: ReleaseOptions): Promise<string[]> {
  const { remaining, removeMarkers } = await releaseStack(run, options);
  try {
    restoreFiles(run);
    if (remaining.length > 0) return remaining;
    await removeScratch(run, options);
    await removeMarkers?.();
    return [];
  } catch (error) {
    return [...remaining, `the run's files in ${run.place.scratch} (${messageOf(error)})`];
  }
}

/** The first half of `release`. Processes go first, since they could still make things on the other platforms. */
export async function releaseStack(run: OwnedResources, options: ReleaseOptions): Promise<Released> {
  return merged([await hostPlatform.release(run, options), await releaseShared(run, options)]);
}

/** What the run has on the platforms that it shares with others. */
export async function releaseShared(run: OwnedResources, options: ReleaseOptions): Promise<Released> {
  return merged(await Promise.all(claimedPlatforms(run).map((platform) => platform.release(run, options))));
}

/** For an entry that knows only the scratch folder. A kept stack stays. */
export async function releaseScratch(scratch: string, env?: NodeJS.ProcessEnv): Promise<string[]> {
  const record = Ledger.open(scratch)?.record;
  if (record === undefined || record.kept) return [];
  await awaitWatchdog(record);
  return releaseAfresh(record, env);
}

/** `release`, with connections of its own. */
export function releaseAfresh(run: OwnedResources, env?: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<string[]> {
  return withConnections(env, (connections) => release(run, { connections, settleMs: 300 }), signal);
}

function merged(parts: Released[]): Released {
  return {
    remaining: parts.flatMap(({ remaining }) => remaining),
    removeMarkers: () => Promise.all(parts.map(({ removeMarkers }) => removeMarkers?.())),
  };
}

/** Undoes what the run wrote outside its scratch folder, last first. A folder goes only when it is empty. */
function restoreFiles({ files, place }: OwnedResources): void {
  for (const { path, reserved, backup, mtimeMs } of files.toReversed()) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (mtimeMs !== undefined && mtimeMs !== stats?.mtimeMs) continue;
    if (reserved) putBack(path, place.scratch);
    else if (backup !== undefined) {
      if (existsSync(backup)) copyFileSync(backup, path);
    } else if (!stats?.isDirectory()) rmSync(path, { force: true });
    else if (readdirSync(path).length === 0) rmdirSync(path);
  }
}

/** Another user's scratch folder is left for that user's next run. */
async function removeScratch(run: OwnedResources, { connections, copiesMs }: ReleaseOptions): Promise<void> {
  const { scratch } = run.place;
  if (!holdsScratch(run)) return;
  const link = shortcutPath(scratch);
  if (lstatSync(link, { throwIfNoEntry: false })?.uid === process.getuid?.()) rmSync(link, { force: true });
  await removeCopies(join(scratch, "binds"), copiesMs);
  // The record goes last: a release that is cut short must be able to start again.
  const entries = readdirSync(scratch).filter((name) => name !== basename(recordPath(scratch)));
  const removed = await Promise.all(entries.map((name) => remove(join(scratch, name))));
  // A container's root can leave files that this user may not delete.
  const stuck = entries.filter((_, index) => !removed[index]);
  for (const platform of stuck.length > 0 ? claimedPlatforms(run) : [])
    await platform.forceRemove?.(run, stuck, connections);
  // The watch on the live stack may note an event there meanwhile.
  await rm(scratch, { recursive: true, force: true, maxRetries: 3, retryDelay: 10 });
}

/** They may be 100,000 files, which `rm` removes much faster. What it cannot remove is tried again. */
function removeCopies(folder: string, timeout: number | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    if (!existsSync(folder)) return resolve();
    execFile("rm", ["-rf", folder], { timeout, maxBuffer: Number.POSITIVE_INFINITY }, (error) =>
      error?.killed ? reject(new Error("the copies of binds take longer to remove")) : resolve(),
    );
  });
}

async function remove(path: string): Promise<boolean> {
  const removed = (): Promise<boolean> =>
    rm(path, { recursive: true, force: true }).then(
      () => true,
      () => false,
    );
  return (await removed()) || (unlock(path) && removed());
}

/** Some tools, such as Go's module cache, leave folders read-only. False when one is not ours to open. */
function unlock(path: string): boolean {
  try {
    if (!lstatSync(path).isDirectory()) return true;
    chmodSync(path, 0o700);
    return readdirSync(path).every((name) => unlock(join(path, name)));
  } catch {
    return false;
  }
}
