import * as fs from "node:fs";
import { dirname } from "node:path";
import type { RunContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import { openDisk } from "../../host/disk.js";
import { readRepo } from "../../host/git-files.js";
import { type Contents, certainData, contentsOf, notCodeWithin } from "../../isolation/binds/contents.js";
import { shortPath, within } from "../../isolation/paths.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { ProjectHooks } from "../../platforms/docker/containers/stack.js";
import { bindsOf, liveData } from "../../platforms/docker/inventory.js";
import {
  bindAt,
  CLOCK_SLACK_MS,
  type Copies,
  cannotRefresh,
  firstCopied,
  hasLinkOnWay,
  noteTracked,
  reachable,
  statsOf,
  trackedBefore,
  trackedIn,
  walk,
  withCopies,
} from "./copies-note.js";
import { untouchedTest, withOverlaysMended } from "./overlay-changes.js";

/** The scratch folders of the runs in which a host command has started since the last `service:` command. */
const stale = new Set<string>();

export function noteHostCommand({ place }: RunContext): void {
  stale.add(place.scratch);
}

/** A `service:` command pays for a refresh only when a host command, such as a build, has run since the last one. */
export function refreshHooks(context: RunContext): ProjectHooks {
  const refresh = (): Promise<void> => refreshCopies(context);
  return { refresh, beforeExec: async () => (stale.delete(context.place.scratch) ? refresh() : undefined) };
}

/** Carries the changes to the user's files into the copies, less what is data. What the stack itself wrote stays. */
export function refreshCopies(context: RunContext): Promise<void> {
  return withCopies(context, async (copies) => {
    const at = Date.now();
    const [files, isUntouched] = await Promise.all([
      trackedIn(copies.root, copies.binds),
      untouchedTest(context, copies),
    ]);
    const before = trackedBefore(context);
    const [known, tracked] = [new Set(before), new Set(files)];
    const isPassedOver = passingOver(copies, context.place.scratch);
    const found = changedPaths(copies, (path) => isPassedOver(path) || isUntouched(path));
    const changed = withOverlaysMended(copies, found, isPassedOver);
    const untracked = changed.filter((path) => !tracked.has(path));
    const isData = await dataTest(context, copies, untracked);
    const paths = new Set([
      ...changed.filter((path) => tracked.has(path) || !isData(path)),
      ...files.filter((path) => !known.has(path)),
    ]);
    const inChanged = paths.size > 0 ? firstCopied(context).filter((path) => paths.has(dirname(path))) : [];
    const gone = [
      ...before.filter((path) => !isUntouched(path)),
      ...[...Object.keys(copies.carried), ...inChanged].filter((path) => isAsCopied(copies, path)),
    ];
    for (const source of [...gone.filter((path) => !statsOf(path)), ...paths]) carry(copies, source);
    noteTracked(context, files);
    copies.at = at;
  });
}

function passingOver(copies: Copies, scratch: string): (path: string) => boolean {
  const apart = new Set([scratch, ...copies.binds.flatMap(({ source, without = [] }) => [source, ...without])]);
  return (path) => apart.has(path) || /\/\.(git|testenv)$/.test(path);
}

function changedPaths(copies: Copies, isPassedOver: (path: string) => boolean): string[] {
  const changed = new Set<string>();
  for (const { source } of copies.binds.filter(({ mode, wasMissing }) => mode === "copy" || wasMissing)) {
    if (!statsOf(source)) changed.add(source);
    for (const [path, stats] of walk(source, isPassedOver)) {
      if (stats.ctimeMs === copies.carried[path]?.source) continue;
      if ((changed.has(dirname(path)) && isMovedIn(copies, path, stats)) || stats.ctimeMs >= copies.at - CLOCK_SLACK_MS)
        changed.add(path);
    }
  }
  return [...changed];
}

/** What is in a folder that was moved here keeps its old times, so it is compared with the copy. */
function isMovedIn(copies: Copies, path: string, stats: fs.Stats): boolean {
  const copy = statsOf(copyOf(copies, path));
  if (copy) return isAsCopied(copies, path) && Math.abs(copy.mtimeMs - stats.mtimeMs) >= 1;
  // In a folder that the stack has changed, it may have removed this.
  return !statsOf(copyOf(copies, dirname(path))) || isAsCopied(copies, dirname(path));
}

/** The live stack may write to the same folders. Where it cannot, all but a database is a command's work. */
async function dataTest(context: RunContext, copies: Copies, paths: string[]): Promise<(path: string) => boolean> {
  if (paths.length === 0) return () => false;
  const binds = [...new Set(paths.flatMap((path) => bindAt(copies, path) ?? []))];
  const sources = binds.map(({ source }) => source);
  const [repo, containers] = await Promise.all([
    readRepo(copies.root, sources),
    (await engineOf(context)).containers.list(),
  ]);
  const written = containers.flatMap(bindsOf).filter(({ writable }) => writable);
  const isShared = (path: string): boolean => written.some(({ real }) => within(path, real));
  const apart = new Set([...copies.binds.map(({ source }) => source), ...copies.chosen.map(([path]) => path)]);
  const data = liveData(context).map(({ real }) => real);
  const evidence = { repo, disk: openDisk(), liveData: data, isApart: (path: string) => apart.has(path) };
  const judged = binds.flatMap(({ source: path, wasMissing }): { path: string; contents: Contents }[] => {
    const entry = { path, isFolder: statsOf(path)?.isDirectory() === true };
    const contents = wasMissing ? contentsOf(entry, evidence) : undefined;
    if (contents && contents.kind !== "code") return [{ path, contents }];
    return entry.isFolder ? [...notCodeWithin(path, evidence)] : [];
  });
  const leftOut = judged.filter(({ path, contents }) => contents.kind === "data" || isShared(path));
  const told = new Set<string>();
  return (path) => {
    const chosen = copies.chosen.filter(([top]) => within(path, top)).sort(([a], [b]) => b.length - a.length)[0];
    if (chosen) return chosen[1] === "empty";
    const isFolder = statsOf(path)?.isDirectory() === true;
    if (certainData({ path, isFolder }, evidence, false)) return true;
    const found = leftOut.find((it) => within(path, it.path));
    if (found === undefined || (isFolder && found.contents.kind !== "data")) return false;
    if (["unknown", "likely"].includes(found.contents.kind) && !told.has(found.path)) {
      const shown = shortPath(found.path, context.place.workdir);
      context.journal.warn(
        `the run's containers do not get the changes to ${shown}, which may be the live stack's data. \`binds: { ${JSON.stringify(shown)}: copy }\` copies them`,
      );
      told.add(found.path);
    }
    return true;
  };
}

function standInOf(copies: Copies, source: string): string {
  const bind = bindAt(copies, source);
  return bind ? bind.path + source.slice(bind.source.length) : "";
}

function copyOf(copies: Copies, source: string): string {
  return reachable(copies, standInOf(copies, source));
}

/** Whether the stack has left it as it came. The first copying kept the originals' times. */
function isAsCopied(copies: Copies, source: string): boolean {
  const stats = statsOf(copyOf(copies, source));
  if (stats === undefined) return false;
  const carried = copies.carried[source];
  return carried ? stats.ctimeMs === carried.copy : stats.mtimeMs < copies.made;
}

function carry(copies: Copies, source: string): void {
  const [bind, target, stats] = [bindAt(copies, source), copyOf(copies, source), statsOf(source)];
  if (bind === undefined || (bind.mode === "empty" && !bind.wasMissing)) return;
  if (hasLinkOnWay(copies, dirname(standInOf(copies, source)))) return;
  try {
    if (stats?.isDirectory()) {
      if (!statsOf(target)) fs.chmodSync(fs.mkdirSync(target, { recursive: true }) ?? target, stats.mode);
    } else if (stats?.isFile() || stats?.isSymbolicLink()) {
      update(source, target, stats);
      copies.carried[source] = { source: stats.ctimeMs, copy: fs.lstatSync(target).ctimeMs };
    } else if (stats === undefined) {
      // Containers hold on to a folder that is mounted.
      const isMounted = copies.binds.some((it) => within(it.source, source)) && statsOf(target)?.isDirectory();
      if (!isMounted) fs.rmSync(target, { force: true, recursive: true });
      delete copies.carried[source];
    }
  } catch (error) {
    if (stats && !statsOf(source)) return;
    // As when a container has made its copy root's.
    throw cannotRefresh(source, messageOf(error));
  }
}

function update(source: string, target: string, stats: fs.Stats): void {
  fs.mkdirSync(dirname(target), { recursive: true });
  // A file is rewritten in place: a container that mounts it alone would not see a new one.
  const inPlace = stats.isFile() && statsOf(target)?.isFile();
  if (!inPlace) fs.rmSync(target, { force: true, recursive: true });
  if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), target);
  else fs.copyFileSync(source, target);
}
