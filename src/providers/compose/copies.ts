import { readFileSync, type Stats } from "node:fs";
import { chmod, chown, lstat, mkdir, readdir, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { RunContext } from "../../context.js";
import { Failure, messageOf } from "../../errors.js";
import { realPath } from "../../host/paths.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { shortPath, within } from "../../isolation/paths.js";
import type { Facts, PrivateBind } from "../../isolation/rule.js";
import { counted } from "../../result/counted.js";
import {
  type Copies,
  isCopied,
  noteCopies,
  noteFirstCopied,
  type Overlay,
  parentOf,
  reachable,
  readCopies,
  statsOf,
  withCopies,
} from "./copies-note.js";
import { copyInto } from "./copying.js";
import { largeParts } from "./large-parts.js";

/** Well below any system's limit on a command line. */
const PATHS_PER_COPY = 200;
const PROGRESS_MS = 2000;

interface Making {
  context: RunContext;
  facts: Omit<Facts, "ports">;
  binds: PrivateBind[];
  /** As they were before this work. */
  earlier: Copies | undefined;
  count(files: number): void;
  /** The work that a refresh needs, and a container does not. */
  listings: Promise<void>[];
}

/** Makes the stand-ins that are not there yet. They mirror the host's tree, so a bind inside another stays inside it. */
export async function makeCopies(context: RunContext, facts: Making["facts"], binds: PrivateBind[]): Promise<void> {
  await beginCopies(context, facts, binds).complete;
}

/** Like `makeCopies`, for a caller that starts containers meanwhile. */
export function beginCopies(
  context: RunContext,
  facts: Making["facts"],
  binds: PrivateBind[],
): { mountable: Promise<unknown>; complete: Promise<unknown> } {
  const earlier = readCopies(context);
  const tops = binds.filter((bind) => parentOf(bind, binds) === undefined);
  const working = new Set(tops);
  let files = 0;
  const progress = setInterval(() => {
    const shown = [...working].map(({ source }) => shortPath(source, facts.workdir)).join(", ");
    context.journal.emit("waiting", `copying ${shown}: ${counted(files, "file")} so far`);
  }, PROGRESS_MS);
  const count = (more: number): void => {
    files += more;
  };
  const making: Making = { context, facts, binds, earlier, count, listings: [] };
  const makeTop = async (top: PrivateBind): Promise<void> => {
    await (isCopied(earlier, top.source) ? make(making, top, []) : makeOutermost(making, top));
    working.delete(top);
  };
  const added = tops.filter(({ source }) => !isCopied(earlier, source));
  const mountable = allSettledOrThrow([noteCopies(context, facts, binds), ...tops.map(makeTop)])
    .then(() => noteFirstCopied(context, added, earlier?.binds ?? []))
    .finally(() => clearInterval(progress));
  const complete = mountable.finally(() => allSettledOrThrow(making.listings));
  complete.catch(() => {});
  return { mountable, complete };
}

/** Where the engine can, the large parts show through an overlay. */
async function makeOutermost(making: Making, top: PrivateBind): Promise<void> {
  const { context, facts, binds, earlier } = making;
  const shown = shortPath(top.source, facts.workdir);
  const overlaid = earlier?.overlays.find(({ source }) => within(source, top.source));
  if (overlaid) {
    throw new Failure(
      `${shown} cannot be mounted now: it holds an overlaid bind, ${shortPath(overlaid.source, facts.workdir)}`,
      {
        help: `have a service of launch.compose mount ${shown} too`,
      },
    );
  }
  // A script's compose file may mount a folder around stand-ins that are in use.
  const inUse = earlier?.binds.map(({ source }) => source).filter((source) => within(source, top.source)) ?? [];
  if (top.mode === "empty" || inUse.length > 0) return make(making, top, inUse);

  const without = leftOutOf(making, top);
  const [mounted, mountPoints] = [new Set(binds.map(({ source }) => source)), new Set(hostMountPoints())];
  const { above } = leftOut([...without, ...mounted, ...mountPoints]);
  const { paths, writer } = largeParts(top.source, { facts, leftOut: new Set(without), above, mounted, mountPoints });
  if (writer !== undefined) {
    context.journal.emit(
      "note",
      `large parts of ${shown} are copied, since an overlay would show what ${writer} writes there. \`binds: { ${JSON.stringify(shown)}: copy }\` allows that`,
    );
  }
  if (paths.length === 0 || process.platform !== "linux") return make(making, top, []);

  const overlays = await makeAround(making, top, paths);
  // The folders around the parts were made anew, and a refresh tells by its time that the stack has not changed one.
  for (const folder of [...leftOut(paths).above].filter((it) => within(it, top.source))) {
    const { atime, mtime } = await lstat(folder);
    await utimes(reachable({ overlays }, join(facts.copies, folder)), atime, mtime);
  }
}

/** The parts get there by an overlay, or else are copied after all. */
async function makeAround(making: Making, top: PrivateBind, paths: string[]): Promise<Overlay[]> {
  const { context, facts } = making;
  const { overlayParts, IncompleteOverlayError } = await import("./overlay.js");
  const copied = make(making, top, paths);
  copied.catch(() => {});
  try {
    const { overlay, listed } = await overlayParts(context, top, paths, copied);
    making.listings.push(listed);
    await withCopies(context, async ({ overlays }) => void overlays.push(overlay));
    return [overlay];
  } catch (error) {
    await copied;
    if (context.signal.aborted || error instanceof IncompleteOverlayError) throw error;
    const shown = shortPath(top.source, facts.workdir);
    context.journal.emit("note", `copying all of ${shown}, since it cannot be overlaid: ${messageOf(error)}`);
    for (const folder of new Set(paths.map(dirname))) {
      const inFolder = paths.filter((path) => dirname(path) === folder);
      await copyAll(making, inFolder, join(facts.copies, folder));
    }
    return [];
  }
}

/** A stand-in and those inside it, less the paths that get there in another way. */
async function make(making: Making, bind: PrivateBind, apart: string[]): Promise<void> {
  const { binds, earlier } = making;
  const path = reachable(earlier, bind.path);
  const stats = statsOf(bind.source);
  // Its folder may be there already, as the way to an earlier stand-in.
  const isNew = parentOf(bind, binds) === undefined && !isCopied(earlier, bind.source);
  if (isNew || !statsOf(path)) {
    await mkdir(dirname(path), { recursive: true });
    if (bind.mode === "empty" || stats === undefined) await makeEmpty(path, stats);
    else if (!apart.includes(bind.source))
      await copy(making, bind.source, path, leftOut([...leftOutOf(making, bind), ...apart]));
  }
  const inner = binds.filter((other) => parentOf(other, binds) === bind);
  await allSettledOrThrow(inner.map((other) => make(making, other, apart)));
}

function leftOutOf({ context: { place }, binds }: Making, bind: PrivateBind): string[] {
  const inside = binds.filter(({ source }) => within(source, bind.source));
  return [
    ...inside.flatMap(({ mode, source, without = [] }) => (mode === "empty" ? source : without)),
    ...[place.scratch, dirname(place.folder)].map(realPath).filter((path) => path !== bind.source),
  ];
}

/** Only Linux has overlays, and this file. */
function hostMountPoints(): string[] {
  const table = process.platform === "linux" ? readFileSync("/proc/self/mountinfo", "utf8") : "";
  const unescaped = (path: string): string =>
    path.replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
  return table.split("\n").flatMap((line) => line.split(" ").slice(4, 5).map(unescaped));
}

async function makeEmpty(path: string, like: Stats | undefined): Promise<void> {
  await (like?.isFile() ? writeFile(path, "") : mkdir(path, { recursive: true }));
  if (like === undefined) return;
  const owned = await chown(path, like.uid, like.gid).then(
    () => true,
    () => like.uid === process.getuid?.(),
  );
  // The original's owner must still be able to write. The scratch folder keeps everyone else out.
  await chmod(path, owned ? like.mode : like.mode | (like.isFile() ? 0o666 : 0o777));
}

interface LeftOut {
  paths: Set<string>;
  /** The folders that hold one of the paths, at any depth. */
  above: Set<string>;
}

function leftOut(paths: string[]): LeftOut {
  const above = new Set<string>();
  for (const path of paths)
    for (let folder = dirname(path); !above.has(folder); folder = dirname(folder)) above.add(folder);
  return { paths: new Set(paths), above };
}

async function copy(making: Making, source: string, target: string, without: LeftOut): Promise<void> {
  if (!without.above.has(source)) return copyAll(making, [source], dirname(target));
  await makeEmpty(target, await lstat(source));
  const paths = (await readdir(source)).map((name) => join(source, name)).filter((path) => !without.paths.has(path));
  await copyAll(
    making,
    paths.filter((path) => !without.above.has(path)),
    target,
  );
  for (const path of paths)
    if (without.above.has(path)) await copy(making, path, join(target, basename(path)), without);
}

async function copyAll({ context, count }: Making, paths: string[], folder: string): Promise<void> {
  for (let at = 0; at < paths.length; at += PATHS_PER_COPY)
    await copyInto(context, paths.slice(at, at + PATHS_PER_COPY), folder, count);
}
