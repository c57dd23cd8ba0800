import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunContext } from "../../../context.js";
import { openDisk } from "../../../host/disk.js";
import { noRepo } from "../../../host/git-files.js";
import { realPath } from "../../../host/paths.js";
import { type Disk, hasServerMarker } from "../../../isolation/binds/contents.js";
import { within } from "../../../isolation/paths.js";

/** PostgreSQL 18 keeps its files two folders below the mount. */
const DEPTH = 2;
const MOST_SUBFOLDERS = 16;

/**
 * The bound folders in which the live stack, up or down, keeps a database server's files. Commands are kept out of
 * them, since `rm -rf data/*` is how many a Makefile resets its database. One look serves the whole run.
 */
export async function liveDatabaseFolders(context: RunContext): Promise<string[]> {
  const { scratch, src, workdir } = context.place;
  const known = join(scratch, "live-databases.json");
  if (existsSync(known)) return JSON.parse(readFileSync(known, "utf8"));
  const { liveDataPaths } = await import("../../docker/live/find.js");
  const disk = openDisk();
  const folders = (await liveDataPaths(context))
    .map(({ real }) => real)
    .filter((path) => ![src, workdir].some((own) => within(realPath(own), path)) && holdsDatabase(path, disk, DEPTH));
  if (existsSync(scratch)) writeFileSync(known, JSON.stringify(folders));
  return folders;
}

function holdsDatabase(folder: string, disk: Disk, depth: number): boolean {
  const entries = disk.entries(folder) ?? [];
  if (hasServerMarker(folder, { disk, repo: noRepo(folder) }) || entries.some(({ name }) => name === "dump.rdb"))
    return true;
  const below = depth === 0 ? [] : entries.filter(({ kind }) => kind === "folder").slice(0, MOST_SUBFOLDERS);
  return below.some(({ name }) => holdsDatabase(join(folder, name), disk, depth - 1));
}
