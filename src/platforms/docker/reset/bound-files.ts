import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { RunContext } from "../../../context.js";
import { entriesOf } from "../../../host/paths.js";
import { within } from "../../../isolation/paths.js";
import {
  type Copies,
  hasLinkOnWay,
  ownEntries,
  reachable,
  sourceOf,
  statsOf,
  withCopies,
} from "../../../providers/compose/copies-note.js";
import { copyInto } from "../../../providers/compose/copying.js";
import { archivePath, type DataAccess, rootOf } from "../data/archives.js";
import type { DataPlace } from "../data/places.js";
import { PACKAGE_FOLDERS } from "../data/written.js";
import { savedFolder } from "./state.js";

/** A copied bind as it stood once ready. Paths are those of the stand-in. */
interface Listing {
  /** What was as the user has it. */
  users: string[];
  /** The topmost of what the stack had made or changed. Each has an archive. */
  written: string[];
  /** What the stack had removed of an overlay's large parts. */
  removed: string[];
  /** Anything that has a later change time, on this machine's clock, has been changed since. */
  cleanAtMs: number;
}

const PASSED_OVER = [...PACKAGE_FOLDERS, ".testenv", "__pycache__"];

/** Only what the stack wrote to a copy of the user's files is saved: the rest may be large, and must stay today's. */
export class BoundFiles {
  private readonly file: string;

  constructor(
    private readonly context: RunContext,
    private readonly place: DataPlace,
    private readonly all: DataPlace[],
  ) {
    this.file = join(savedFolder(context), `${rootOf(place)}.json`);
  }

  save(data: DataAccess): Promise<void> {
    return withCopies(this.context, async (copies) => {
      const [users, written, removed] = [[], new Set<string>(), []] as [string[], Set<string>, string[]];
      for (const [path, stats] of this.entries(copies, (path) => written.has(dirname(path)))) {
        if (isUsers(copies, path, stats)) users.push(path);
        else if (!stats.isSocket()) written.add(path);
        if (stats.isDirectory()) removed.push(...hiddenIn(copies, path));
      }
      for (const path of written) await data.savePart(this.place, this.partOf(path), this.archiveOf(path));
      this.write({ users, written: [...written], removed, cleanAtMs: Date.now() });
    });
  }

  restore(data: DataAccess): Promise<void> {
    return withCopies(this.context, async (copies) => {
      const listing: Listing = JSON.parse(fs.readFileSync(this.file, "utf8"));
      const written = new Set(listing.written);
      const carried = carriedInto(copies, this.place, this.all);
      const users = new Set([...listing.users, ...carried.flatMap((path) => foldersTo(path, this.place.source))]);
      const added = new Set<string>();
      const hidden: string[] = [];
      for (const [path, stats] of [...this.entries(copies, (path) => written.has(path))]) {
        if (added.has(dirname(path))) added.add(path);
        if (added.has(path) || written.has(path) || stats.ctimeMs <= listing.cleanAtMs) continue;
        if (copies.carried[sourceOf(copies, path)]?.copy === stats.ctimeMs) continue;
        const original = users.has(path) || showsThrough(copies, path) ? statsOf(sourceOf(copies, path)) : undefined;
        if (stats.isDirectory() && (original?.isDirectory() || path === this.place.source)) {
          hidden.push(...hiddenIn(copies, path).filter((it) => !listing.removed.includes(it)));
          continue;
        }
        // A file that is mounted by itself has to stay the same file.
        if (!(stats.isFile() && original?.isFile() && path === this.place.source))
          await this.remove(copies, data, path);
        if (original) await copyBack(this.context, copies, path);
        added.add(path);
      }
      // Folders come before what they hold.
      for (const path of [...users, ...hidden]) {
        if (statsOf(reachable(copies, path))) continue;
        if (hidden.includes(path) || !statsOf(sourceOf(copies, path))?.isDirectory())
          await copyBack(this.context, copies, path);
        else if (!hasLinkOnWay(copies, dirname(path))) fs.mkdirSync(reachable(copies, path));
      }
      for (const path of written) await data.restorePart(this.place, this.partOf(path), this.archiveOf(path));
      await carryAgain(this.context, copies, carried);
      this.write({ ...listing, cleanAtMs: Date.now() });
    });
  }

  private entries(copies: Copies, isPassedOver: (path: string) => boolean): Iterable<[string, fs.Stats]> {
    const { source: path } = this.place;
    const others = new Set(this.all.map(({ source }) => source));
    const isApart = (it: string): boolean => others.has(it) || PASSED_OVER.includes(basename(it)) || isPassedOver(it);
    return ownEntries(copies, { source: sourceOf(copies, path), path, mode: "copy" }, isApart);
  }

  private async remove(copies: Copies, data: DataAccess, path: string): Promise<void> {
    const remove = (): void => fs.rmSync(reachable(copies, path), { recursive: true, force: true });
    try {
      remove();
    } catch {
      // A container's root made it.
      await data.blank(this.place, this.partOf(path));
      remove();
    }
  }

  private partOf(path: string): string {
    return path.slice(this.place.source.length);
  }

  private archiveOf(path: string): string {
    return archivePath(savedFolder(this.context), { name: `${this.place.name} ${this.partOf(path)}` });
  }

  private write(listing: Listing): void {
    fs.writeFileSync(this.file, JSON.stringify(listing));
  }
}

/** For a bind that was put back whole: what `test` or a host command had brought into it comes again. */
export function keepCarried(context: RunContext, place: DataPlace, all: DataPlace[]): Promise<void> {
  return withCopies(context, (copies) => carryAgain(context, copies, carriedInto(copies, place, all)));
}

function carriedInto(copies: Copies, { source: top }: DataPlace, all: DataPlace[]): string[] {
  const inner = all.filter(({ source }) => source !== top && within(source, top));
  return Object.keys(copies.carried)
    .flatMap((source) => {
      const bind = copies.binds.find((it) => within(source, it.source));
      return bind ? [bind.path + source.slice(bind.source.length)] : [];
    })
    .filter((path) => within(path, top) && !inner.some(({ source }) => within(path, source)));
}

async function carryAgain(context: RunContext, copies: Copies, paths: string[]): Promise<void> {
  for (const path of paths) {
    if (copies.carried[sourceOf(copies, path)]?.copy !== statsOf(reachable(copies, path))?.ctimeMs)
      await copyBack(context, copies, path);
  }
}

async function copyBack(context: RunContext, copies: Copies, path: string): Promise<void> {
  const [source, target] = [sourceOf(copies, path), reachable(copies, path)];
  // A container may have left a link, which on the host leads anywhere.
  if (!statsOf(source) || hasLinkOnWay(copies, dirname(path))) return;
  if (!statsOf(target)?.isFile()) fs.rmSync(target, { recursive: true, force: true });
  fs.mkdirSync(dirname(target), { recursive: true });
  await copyInto(context, [source], dirname(target), () => {});
  const carried = copies.carried[source];
  if (carried) carried.copy = fs.lstatSync(target).ctimeMs;
}

/** Copies keep their originals' times, to the second at least. A folder that is closed to us is the stack's. */
function isUsers(copies: Copies, path: string, stats: fs.Stats): boolean {
  const source = sourceOf(copies, path);
  const original = statsOf(source);
  if (original === undefined) return false;
  if (stats.isDirectory())
    return original.isDirectory() && (stats.uid === process.getuid?.() || (stats.mode & 5) === 5);
  const isAsCopied =
    original.size === stats.size && Math.abs(original.mtimeMs - stats.mtimeMs) < 1000 && stats.mtimeMs < copies.made;
  return isAsCopied || copies.carried[source]?.copy === stats.ctimeMs;
}

/** Whether an overlay showed the user's file there from the start. */
function showsThrough(copies: Copies, path: string): boolean {
  const source = sourceOf(copies, path);
  const isInPart = copies.overlays.some(({ parts }) => parts.some((part) => within(source, part)));
  return isInPart && (statsOf(source)?.ctimeMs ?? copies.made) < copies.made;
}

/** What the folder would show through an overlay, had the stack not removed it. */
function hiddenIn(copies: Copies, folder: string): string[] {
  if (!copies.overlays.some(({ path }) => within(folder, path))) return [];
  const paths = entriesOf(sourceOf(copies, folder)).map(({ name }) => join(folder, name));
  return paths.filter((path) => !statsOf(reachable(copies, path)) && showsThrough(copies, path));
}

/** From below `top` down to the path itself. */
function foldersTo(path: string, top: string): string[] {
  return path === top ? [path] : [...foldersTo(dirname(path), top), path];
}
