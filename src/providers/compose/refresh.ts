import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { RunContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import { openDisk } from "../../host/disk.js";
import { trackedFiles } from "../../host/git-files.js";
import { entriesOf, realPath } from "../../host/paths.js";
import { typeOfFile } from "../../isolation/binds/file-types.js";
import type { PrivateBind } from "../../isolation/rule.js";
import { parentOf } from "./copies.js";

/** What a later process needs to bring the copies up to date. */
interface Copies {
  root: string;
  binds: PrivateBind[];
  /** When they were last made or refreshed, in milliseconds since the epoch. */
  at: number;
  /** The tracked files at that time. */
  files: string[];
  /** False when there is no git, and `files` has them all. */
  tracked: boolean;
}

/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 50;

/** Call it as the copying starts. */
export async function noteCopies({ place }: RunContext, root: string, binds: PrivateBind[]): Promise<void> {
  if (binds.some(({ mode }) => mode === "copy")) {
    save(place.scratch, { root, binds, at: Date.now(), ...(await sourceFiles(root, binds)) });
  }
}

/** Copies the tracked files that changed, and removes those that are gone. What the stack itself wrote stays. */
export async function refreshCopies({ place }: RunContext): Promise<void> {
  if (!fs.existsSync(notePath(place.scratch))) return;
  const before: Copies = JSON.parse(fs.readFileSync(notePath(place.scratch), "utf8"));
  const now = { ...before, at: Date.now(), ...(await sourceFiles(before.root, before.binds)) };
  const [known, current] = [new Set(before.files), new Set(now.files)];
  const leftOut = new Set(before.binds.flatMap(({ without = [] }) => without));
  for (const source of new Set([...known, ...current])) {
    const bind = before.binds.find((it) => it.source === source) ?? parentOf({ source }, before.binds);
    if (bind?.mode !== "copy") continue;
    // With no git, the list has data too: what the copy left out, and a database made since.
    if (leftOut.has(source) || (!now.tracked && isDatabase(source))) continue;
    const target = bind.path + source.slice(bind.source.length);
    const stats = fs.existsSync(dirname(source)) ? fs.lstatSync(source, { throwIfNoEntry: false }) : undefined;
    if (stats && (stats.isDirectory() || (known.has(source) && stats.ctimeMs < before.at - CLOCK_SLACK_MS))) continue;
    // A container may have left a link in its copy, which on the host would lead anywhere.
    if (realPath(dirname(target)) !== dirname(target)) continue;
    try {
      if (stats === undefined) fs.rmSync(target, { force: true, recursive: true });
      else update(source, target, stats);
    } catch (error) {
      // As when a container has made its copy root's.
      throw new Error(
        `cannot refresh the stack's copy of ${source} (${messageOf(error)}); run \`testenv down\`, then \`up\``,
      );
    }
  }
  save(place.scratch, now);
}

function update(source: string, target: string, stats: fs.Stats): void {
  fs.mkdirSync(dirname(target), { recursive: true });
  // A file is rewritten in place: a container that mounts it alone would not see a new one.
  const inPlace = stats.isFile() && fs.lstatSync(target, { throwIfNoEntry: false })?.isFile();
  if (!inPlace) fs.rmSync(target, { force: true, recursive: true });
  if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), target);
  else fs.copyFileSync(source, target);
}

async function sourceFiles(root: string, binds: PrivateBind[]): Promise<Pick<Copies, "files" | "tracked">> {
  const sources = binds.filter(({ mode }) => mode === "copy").map(({ source }) => source);
  const tracked = await trackedFiles(root, sources);
  return { files: tracked ?? sources.flatMap(filesBelow), tracked: tracked !== undefined };
}

function isDatabase(file: string): boolean {
  return typeOfFile(basename(file), () => openDisk().header(file)) === "database";
}

/** With no git to ask, every file counts. */
function filesBelow(path: string): string[] {
  if (fs.lstatSync(path, { throwIfNoEntry: false })?.isFile()) return [path];
  return entriesOf(path)
    .filter(({ name }) => name !== "node_modules" && name !== ".testenv")
    .flatMap((entry) =>
      entry.isDirectory() ? filesBelow(join(path, entry.name)) : entry.isFile() ? [join(path, entry.name)] : [],
    );
}

function save(scratch: string, copies: Copies): void {
  fs.writeFileSync(notePath(scratch), JSON.stringify(copies));
}

function notePath(scratch: string): string {
  return join(scratch, "binds.json");
}
