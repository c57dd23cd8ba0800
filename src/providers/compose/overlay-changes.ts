import { randomUUID } from "node:crypto";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { HostContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import { within } from "../../isolation/paths.js";
import {
  CLOCK_SLACK_MS,
  type Copies,
  cannotRefresh,
  hasLinkOnWay,
  type Overlay,
  statsOf,
  walk,
} from "./copies-note.js";
import { toolEnvironment } from "./copying.js";

/**
 * Below a mounted overlay, the kernel goes on showing a file or folder that it has seen, even one that was removed or
 * replaced since. And it shows a new one, which may be data. So each of those is taken out of the stand-in here.
 * Returns the changed paths and all that is in the new folders, for the refresh to carry in as it does to any copy.
 */
export function withOverlaysMended(
  copies: Copies,
  changed: string[],
  isPassedOver: (path: string) => boolean,
): string[] {
  const all = new Set(changed);
  for (const overlay of copies.overlays) {
    if (!statsOf(overlay.trash)) throw cannotRefresh(overlay.source, "the container that held its overlay has ended");
    const replaced = new Set(overlay.replaced);
    for (const path of stalePaths(overlay, all)) {
      if (isAtOrBelow(path, replaced)) continue;
      takeOut(copies, overlay, path);
      replaced.add(path);
      for (const [inner] of walk(path, isPassedOver)) all.add(inner);
    }
    overlay.replaced = [...replaced];
  }
  return [...all];
}

/** The paths in the parts that have changed since then. Undefined when some cannot be read. */
export async function changedBelow(
  context: HostContext,
  parts: string[],
  sinceMs: number,
): Promise<string[] | undefined> {
  const { programs, signal } = context;
  const args = [...parts, "-newerct", `@${(sinceMs - CLOCK_SLACK_MS) / 1000}`, "-print0"];
  const { exitCode, stdout } = await programs.capture({ file: "find", args, env: toolEnvironment(context), signal });
  return exitCode === 0 ? stdout.split("\0").slice(0, -1) : undefined;
}

/** Whether a path is in a part in which nothing has changed since the last refresh. */
export async function untouchedTest(context: HostContext, copies: Copies): Promise<(path: string) => boolean> {
  const parts = copies.overlays.flatMap(({ parts }) => parts).filter(statsOf);
  const changed = parts.length > 0 ? await changedBelow(context, parts, copies.at) : undefined;
  if (changed === undefined) return () => false;
  const untouched = new Set(parts);
  for (let path of changed) {
    while (path !== "/" && !untouched.delete(path)) path = dirname(path);
  }
  return (path) => isAtOrBelow(path, untouched);
}

/** Each folder comes before what it holds. */
function stalePaths({ source, upper, parts, listing }: Overlay, changed: Set<string>): string[] {
  const tops = new Set(parts);
  const inParts = [...changed].filter((path) => isAtOrBelow(path, tops));
  if (inParts.length === 0 && !parts.some((part) => changed.has(dirname(part)) || !statsOf(part))) return [];
  const listed = new Map<string, string>();
  for (const line of readFileSync(listing, "utf8").split("\0").slice(0, -1))
    listed.set(line.slice(line.indexOf(" ") + 1), line.slice(0, line.indexOf(" ")));
  const isSound = (path: string): boolean => {
    // What the stack has made under the same name hides the new one.
    if (!listed.has(path)) return statsOf(upper + path.slice(source.length)) !== undefined;
    const stats = statsOf(path);
    return stats !== undefined && Number(listed.get(path)) === (stats.isDirectory() ? stats.ino : 0);
  };
  const besideChanges = [...listed.keys()].filter((path) => changed.has(dirname(path)));
  return [...new Set([...parts, ...inParts, ...besideChanges])].filter((path) => !isSound(path)).sort();
}

function takeOut(copies: Copies, overlay: Overlay, source: string): void {
  const rest = source.slice(overlay.source.length);
  if (hasLinkOnWay(copies, dirname(overlay.path + rest))) return;
  if (copies.binds.some((bind) => within(bind.source, source)))
    throw cannotRefresh(source, "it was removed or replaced, and containers hold on to the old one");
  try {
    renameSync(overlay.merged + rest, join(overlay.trash, randomUUID()));
  } catch {
    try {
      rmSync(overlay.merged + rest, { recursive: true, force: true });
    } catch (error) {
      throw cannotRefresh(source, messageOf(error));
    }
  }
}

function isAtOrBelow(path: string, tops: Set<string>): boolean {
  return tops.has(path) || (path !== "/" && isAtOrBelow(dirname(path), tops));
}
