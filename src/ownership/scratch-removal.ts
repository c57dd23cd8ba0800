import { chmodSync, copyFileSync, existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { ownershipLabels } from "../platforms/docker/marker.js";
import { holdsScratch, type OwnedResources, recordPath } from "./record.js";

/** Undoes what the run wrote outside its scratch folder, last first. A folder goes only when it is empty. */
export function restoreFiles({ files }: OwnedResources): void {
  for (const { path, backup } of files.toReversed()) {
    if (backup !== undefined) {
      if (existsSync(backup)) copyFileSync(backup, path);
    } else if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) rmSync(path, { force: true });
    else if (readdirSync(path).length === 0) rmdirSync(path);
  }
}

/** Another user's scratch folder is left for that user's next run. */
export async function removeScratch(run: OwnedResources, engine: () => Promise<Engine>): Promise<void> {
  const { scratch } = run.place;
  if (!holdsScratch(run)) return;
  // The record goes last: a release that is cut short must be able to start again.
  const entries = readdirSync(scratch).filter((name) => name !== basename(recordPath(scratch)));
  const stuck = (
    await Promise.all(entries.map(async (name) => ((await remove(join(scratch, name))) ? [] : [name])))
  ).flat();
  if (stuck.length > 0 && run.docker) await flatten(await engine(), run, stuck);
  // The watch on the live stack may note an event there meanwhile.
  await rm(scratch, { recursive: true, force: true, maxRetries: 3, retryDelay: 10 });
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

/**
 * A container's root can leave files that we may not delete. Unpacking an empty file over a folder has the engine
 * delete the folder, which needs no image with `rm` in it.
 */
async function flatten(engine: Engine, { place }: OwnedResources, names: string[]): Promise<void> {
  const [{ default: tarStream }, { withHelper }] = await Promise.all([
    import("tar-stream"),
    import("../platforms/docker/engine/helper.js"),
  ]);
  const tar = tarStream.pack();
  for (const name of names) tar.entry({ name }, "");
  tar.finalize();
  const mounts = [{ Type: "bind", Source: place.scratch, Target: "/scratch" }];
  await withHelper(engine, ownershipLabels(place), mounts, (id) =>
    engine.containers.putArchive(id, "/scratch", Readable.from(tar)),
  );
}
