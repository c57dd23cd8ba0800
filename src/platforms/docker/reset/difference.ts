import { createReadStream, existsSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import { parseStats, STAT, userOf } from "../data/written.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";
import { EMPTY_TAR } from "../engine/images.js";

/** By path from the top, where an entry is in its archive. */
type Index = [path: string, start: number, end: number, isFolder: boolean][];

const BLOCK = 512;
const CHUNK_BYTES = 1024 * 1024;
/** With more to remove, it is as quick to put everything back. */
const MOST_REMOVED = 500;

/** Made once. That of an archive with hard links is empty, since they cannot be put back singly. */
async function indexOf(archive: string): Promise<Index> {
  if (existsSync(`${archive}.json`)) return JSON.parse(readFileSync(`${archive}.json`, "utf8"));
  const entries = tar.extract();
  pipeline(createReadStream(archive, { highWaterMark: CHUNK_BYTES }), entries).catch(() => {});
  const index: Index = [];
  let hasLinks = false;
  for await (const entry of entries) {
    const { name, type, size = 0 } = entry.header;
    const end = (entry as unknown as { offset: number }).offset + BLOCK + Math.ceil(size / BLOCK) * BLOCK;
    index.push([name.replace(/^[^/]*|\/$/g, ""), index.at(-1)?.[2] ?? 0, end, type === "directory"]);
    hasLinks ||= type === "link";
    entry.resume();
  }
  if (hasLinks) index.length = 0;
  writeFileSync(`${archive}.json`, JSON.stringify(index));
  return index;
}

/**
 * Freezes a container that is about to be killed, and has it remove what it has added to the folder. Resolves to the
 * part of the archive that undoes its other changes since then, or to undefined when all has to be put back.
 */
export async function differenceOf(
  engine: Engine,
  container: Container,
  { folder, archive, sinceMs }: { folder: string; archive: string; sinceMs: number },
): Promise<Readable | undefined> {
  const index = await indexOf(archive);
  // In another's process namespace, the signal would reach what is not ours to stop.
  if (index.length === 0 || container.HostConfig.PidMode.replace("private", "") !== "") return undefined;
  const run = (script: string, args: string[]): Promise<{ exitCode: number; output: string }> =>
    engine.execs.capture(container.Id, {
      argv: ["sh", "-c", script, "sh", ...args],
      user: userOf(container),
      cwd: "/",
    });
  try {
    // From inside, every process can be stopped but the first.
    await engine.containers.signal(container.Id, "SIGSTOP");
    const listed = await run(`kill -STOP -1 2>/dev/null; LC_ALL=C exec find "$1" -xdev -exec stat -c '${STAT}' {} +`, [
      folder,
    ]);
    if (listed.exitCode !== 0) return undefined;
    const now = new Map(parseStats(listed.output).map((it) => [it.path.slice(folder.length), it]));
    // A name with a line break cannot be told from two.
    if (now.size !== listed.output.trimEnd().split("\n").length) return undefined;
    const known = new Set(index.map(([path]) => path));
    const added = [...now.keys()].filter(
      (path) => !known.has(path) && known.has(posix.dirname(path).replace(/^\/$/, "")),
    );
    if (added.length > MOST_REMOVED) return undefined;
    const removal =
      added.length > 0
        ? await run(
            'exec rm -rf -- "$@"',
            added.map((path) => folder + path),
          )
        : undefined;
    if (removal?.exitCode) return undefined;
    const changed = index.filter(
      ([path, , , isFolder]) => isFolder || (now.get(path)?.changedAtMs ?? sinceMs) >= sinceMs,
    );
    return Readable.from(partsOf(archive, changed));
  } catch (error) {
    if (error instanceof EngineError) return undefined;
    throw error;
  }
}

async function* partsOf(archive: string, entries: Index): AsyncGenerator<Buffer> {
  for (const [, start, end] of entries)
    yield* createReadStream(archive, { start, end: end - 1, highWaterMark: CHUNK_BYTES });
  yield EMPTY_TAR;
}
