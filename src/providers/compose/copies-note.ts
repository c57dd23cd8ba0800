import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { RunContext } from "../../context.js";
import { StaleStackError } from "../../errors.js";
import { readJsonFile, replaceFile } from "../../host/files.js";
import { trackedFiles } from "../../host/git-files.js";
import { entriesOf, realPath } from "../../host/paths.js";
import { within } from "../../isolation/paths.js";
import type { Facts, PrivateBind } from "../../isolation/rule.js";

/** What any process of the run needs to carry changes between the user's files and the copies. */
export interface Copies {
  root: string;
  /** `wasMissing`: empty for that reason alone, so it gets what a command makes there later. */
  binds: (PrivateBind & { wasMissing: boolean })[];
  /** The paths that the manifest's `binds` speaks for. */
  chosen: [path: string, mode: string][];
  /** When the first was made, in milliseconds since the epoch. */
  made: number;
  /** When they were last refreshed. */
  at: number;
  /** By its path on the host, each file that was carried either way, with both sides' change times just after. */
  carried: Record<string, { source: number; copy: number }>;
  /** The files that the user was told stay in the copies. */
  withheld?: string[];
  overlays: Overlay[];
}

/** A stand-in whose large parts are not copied, but show through from the user's files. */
export interface Overlay {
  source: string;
  /** A link that only the engine can follow. */
  path: string;
  /** Where this process finds the stand-in. */
  merged: string;
  /** The stand-in less what shows through. Only to be read. */
  upper: string;
  /** Moving a folder there is the quick way to remove it. */
  trash: string;
  /** The sources that show through. */
  parts: string[];
  /** A file of all that the parts held at the start: `INODE PATH`, with an inode for folders only, or -1 in doubt. */
  listing: string;
  /** The paths in the parts that no longer show through. */
  replaced: string[];
}

/** File times come from a coarser clock than ours. */
export const CLOCK_SLACK_MS = 50;

let queue: Promise<unknown> = Promise.resolve();

/** Call it as the copying starts. What was decided for a path stays, whatever has appeared there since. */
export async function noteCopies(
  context: RunContext,
  { repo, bindModes }: Pick<Facts, "repo" | "bindModes">,
  wanted: PrivateBind[],
): Promise<void> {
  const now = Date.now();
  const empty = { binds: [], carried: {}, overlays: [] };
  const first: Copies = { ...empty, root: repo.root, chosen: [...bindModes], made: now, at: now };
  const note = async (copies: Copies): Promise<void> => {
    const added = wanted.filter(({ source }) => !isCopied(copies, source));
    copies.binds.push(...added.map((bind) => ({ ...bind, wasMissing: !fs.existsSync(bind.source) })));
    const tops = added.filter((bind) => parentOf(bind, added) === undefined);
    const tracked = tops.map(({ source }) => repo.filesAt(source));
    if (added.length > 0) noteTracked(context, trackedBefore(context).concat(...tracked));
  };
  if (wanted.length > 0) await withCopies(context, note, first);
}

/** One piece of work at a time. What it changes in the note is saved. */
export function withCopies(
  context: RunContext,
  work: (copies: Copies) => Promise<void>,
  first?: Copies,
): Promise<void> {
  const working = queue.then(async () => {
    const copies = readCopies(context) ?? first;
    if (copies === undefined) return;
    await work(copies);
    replaceFile(notePath(context), JSON.stringify(copies));
  });
  queue = working.catch(() => {});
  return working;
}

export function readCopies(context: Pick<RunContext, "place">): Copies | undefined {
  return fs.existsSync(notePath(context)) ? readJsonFile(notePath(context)) : undefined;
}

/** The tracked files as of the last refresh. They may be very many, and so are not in the note, which is read often. */
export function trackedBefore(context: RunContext): string[] {
  return pathsIn(`${notePath(context)}.tracked`);
}

export function noteTracked(context: RunContext, files: string[]): void {
  replaceFile(`${notePath(context)}.tracked`, files.join("\0"));
}

/**
 * Notes what has just been copied for these binds, before a container can add to it. Times cannot tell that later: what
 * is restored or unpacked there has old ones too.
 */
export function noteFirstCopied(context: RunContext, tops: PrivateBind[], inUse: PrivateBind[]): void {
  const overlays = readCopies(context)?.overlays ?? [];
  const skipped = new Set(inUse.map(({ source }) => source));
  const paths: string[] = [];
  const visit = (source: string, copy: string): void => {
    for (const entry of entriesOf(copy)) {
      const path = `${source}/${entry.name}`;
      if (entry.name === ".git" || skipped.has(path)) continue;
      paths.push(`${path}\0`);
      if (entry.isDirectory()) visit(path, `${copy}/${entry.name}`);
    }
  };
  for (const { source, path } of tops) visit(source, overlays.find((it) => it.path === path)?.upper ?? path);
  if (paths.length > 0) fs.appendFileSync(`${notePath(context)}.copied`, paths.join(""));
}

export function firstCopied(context: RunContext): string[] {
  return pathsIn(`${notePath(context)}.copied`);
}

/** Whether the path has its place in a stand-in already. */
export function isCopied(copies: Copies | undefined, path: string): boolean {
  return copies?.binds.some(({ source }) => within(path, source)) ?? false;
}

/** The nearest of the binds that holds this one. */
export function parentOf({ source }: { source: string }, binds: PrivateBind[]): PrivateBind | undefined {
  const above = binds.filter((other) => other.source !== source && within(source, other.source));
  return above.sort((a, b) => b.source.length - a.source.length)[0];
}

/** The innermost bind that is or holds the path. */
export function bindAt({ binds }: Copies, path: string): Copies["binds"][number] | undefined {
  return binds.filter(({ source }) => within(path, source)).sort((a, b) => b.source.length - a.source.length)[0];
}

/** The innermost stand-in that is or holds the path. */
export function standInAt(copies: Copies | undefined, path: string): Copies["binds"][number] | undefined {
  return copies?.binds.filter((it) => within(path, it.path)).sort((a, b) => b.path.length - a.path.length)[0];
}

/** The user's path for which a path of a stand-in stands. Empty for any other. */
export function sourceOf({ binds }: Copies, path: string): string {
  const bind = binds.find((it) => within(path, it.path));
  return bind ? bind.source + path.slice(bind.path.length) : "";
}

/** Where this process finds a path of a stand-in. */
export function reachable(copies: Pick<Copies, "overlays"> | undefined, path: string): string {
  const overlay = copies?.overlays.find((it) => within(path, it.path));
  return overlay ? overlay.merged + path.slice(overlay.path.length) : path;
}

/** Whether the way to a folder of a stand-in has a link. A container may have left one, which on the host leads anywhere. */
export function hasLinkOnWay(copies: Pick<Copies, "overlays">, folder: string): boolean {
  const overlay = copies.overlays.find((it) => within(folder, it.path));
  if (overlay === undefined) return realPath(folder) !== folder;
  if (folder === overlay.path) return false;
  return statsOf(reachable(copies, folder))?.isSymbolicLink() || hasLinkOnWay(copies, dirname(folder));
}

/** Walks what was copied or written to a stand-in, and none of what shows through. The paths are below `bind.path`. */
export function* ownEntries(
  copies: Copies,
  bind: PrivateBind,
  isPassedOver: (path: string) => boolean = () => false,
): Generator<[string, fs.Stats]> {
  if (hasLinkOnWay(copies, dirname(bind.path))) return;
  const overlay = copies.overlays.find((it) => within(bind.path, it.path));
  const top = overlay ? overlay.upper + bind.path.slice(overlay.path.length) : bind.path;
  const named = (path: string): string => bind.path + path.slice(top.length);
  for (const [path, stats] of walk(top, (path) => isPassedOver(named(path)))) {
    // That is how an overlay notes a removal.
    if (!(stats.isCharacterDevice() && stats.rdev === 0)) yield [named(path), stats];
  }
}

export async function trackedIn(root: string, binds: PrivateBind[]): Promise<string[]> {
  const sources = binds.map(({ source }) => source);
  return (await trackedFiles(root, sources)) ?? [];
}

/** The path and all below it, each folder before what it holds. Links are not followed. */
export function* walk(path: string, isPassedOver: (path: string) => boolean): Generator<[string, fs.Stats]> {
  const stats = statsOf(path);
  if (stats === undefined) return;
  yield [path, stats];
  for (const { name } of stats.isDirectory() ? entriesOf(path) : []) {
    if (!isPassedOver(join(path, name))) yield* walk(join(path, name), isPassedOver);
  }
}

/** Undefined for what is missing, or closed to this user. */
export function statsOf(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function cannotRefresh(source: string, why: string): Error {
  return new StaleStackError(`its copy of ${source} cannot be refreshed (${why})`);
}

function pathsIn(file: string): string[] {
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\0").filter(Boolean) : [];
}

function notePath({ place }: Pick<RunContext, "place">): string {
  return join(place.scratch, "binds.json");
}
