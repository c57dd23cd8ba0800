import { posix } from "node:path";
import type { CallOptions, Transport } from "../transport.js";
import { statOf } from "./libpod.js";

/*
 * Podman sends no event for `cp`, but the files tell. A copy is an archive, whose dates are whole seconds, while what a
 * container writes itself is dated to the nanosecond.
 */

/** Each date takes a call, and a container that installs its dependencies as it starts has thousands of files. */
const MOST_DATED = 200;
const [ADDED, DELETED] = [1, 2];

/** What a container has written over its image, by path: the date, or null where that was not asked for. */
export type Layer = Record<string, string | null>;

/** Dates the files nearest the root or, given an earlier reading, those that it dated and all that is new. */
export async function readLayer(api: Transport, id: string, earlier?: Layer, call?: CallOptions): Promise<Layer> {
  const changes = (await api.json<Change[] | null>({ path: `/containers/${id}/changes`, ...call })) ?? [];
  const parents = new Set(changes.map(({ Path }) => posix.dirname(Path)));
  const present = changes.filter(({ Kind }) => Kind !== DELETED);
  const isAdded = new Set(
    present.flatMap(({ Path, Kind }) => (Kind === ADDED && earlier && !(Path in earlier) ? Path : [])),
  );
  // A new folder's date speaks for all that is in it. An old one keeps the image's when only a file in it is rewritten.
  const candidates = present
    .map(({ Path }) => Path)
    .filter((path) => !isAdded.has(posix.dirname(path)) && (isAdded.has(path) || !parents.has(path)));
  const depth = (path: string): number => path.split("/").length;
  const wanted = earlier
    ? candidates.filter((path) => earlier[path] !== null)
    : candidates.sort((a, b) => depth(a) - depth(b)).slice(0, MOST_DATED);

  const layer: Layer = Object.fromEntries(present.map(({ Path }) => [Path, null]));
  // In turn, since each holds the container's lock.
  for (const path of wanted) {
    // A look fails while the container is ending, as one in a crash loop often is.
    const stat = await statOf(api, id, path, call).catch(() => statOf(api, id, path, call));
    layer[path] = stat?.mtime ?? null;
  }
  return layer;
}

/** The paths that have come out of an archive between two readings. */
export function unpackedSince(earlier: Layer, now: Layer): string[] {
  return Object.entries(now).flatMap(([path, date]) =>
    date && date !== earlier[path] && !date.includes(".") ? path : [],
  );
}

interface Change {
  Path: string;
  Kind: number;
}
