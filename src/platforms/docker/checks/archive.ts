import { tarTree } from "../../../checks/live-data/tar.js";
import type { Entry } from "../../../checks/tree.js";
import type { Engine } from "../engine/engine.js";

/** What is at a path of a container, streamed. */
export async function* archiveTree(
  engine: Engine,
  id: string,
  path: string,
  signal: AbortSignal,
): AsyncGenerator<Entry> {
  yield* tarTree(await engine.containers.getArchive(id, path, { signal }));
}
