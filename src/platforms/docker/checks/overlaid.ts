import { statSync } from "node:fs";
import { type Entry, hostEntry, hostTree } from "../../../checks/tree.js";
import type { RunContext } from "../../../context.js";
import { within } from "../../../isolation/paths.js";
import { readCopies } from "../../../providers/compose/copies-note.js";
import { changedBelow } from "../../../providers/compose/overlay-changes.js";

/**
 * A live bind's files, less those in the large folders of code that the run overlaid and that are older than the run.
 * Undefined when it holds no such folder.
 */
export async function withoutOldCode(
  context: RunContext,
  root: string,
): Promise<(() => AsyncIterable<Entry>) | undefined> {
  const parts = new Set(readCopies(context)?.overlays.flatMap((it) => it.parts.filter((part) => within(part, root))));
  if (parts.size === 0) return undefined;
  const startMs = statSync(context.place.scratch).birthtimeMs;
  const changed = await changedBelow(context, [...parts], startMs);
  if (changed === undefined) return undefined;
  return async function* () {
    if (!parts.has(root)) yield* hostTree(root, context.signal, (path) => parts.has(path));
    for (const path of changed) yield hostEntry(root, path, context.signal);
  };
}
