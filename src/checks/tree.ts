import { createReadStream } from "node:fs";
import { lstat, readdir, stat } from "node:fs/promises";
import { join, relative } from "node:path";

/** One thing in a tree of files, on this host or in a tar. Read its content before asking for the next. */
export interface Entry {
  /** From the tree's root; empty for the root itself. */
  path: string;
  /** A regular file's bytes. */
  content?: AsyncIterable<Buffer>;
}

/** The engine's tar stopped in the middle of a file, as it does, with no other sign, when that file shrinks or goes. */
export class CutShortError extends Error {}

/** A file, or all that is in a folder. Links below the root are not followed; what vanishes meanwhile is left out. */
export async function* hostTree(
  root: string,
  signal: AbortSignal,
  isPassedOver: (path: string) => boolean = () => false,
): AsyncGenerator<Entry> {
  const found = await stat(root).catch(unlessGone);
  if (found?.isFile()) yield { path: "", content: read(root, signal) };
  const folders = found?.isDirectory() ? [""] : [];
  for (const folder of folders) {
    signal.throwIfAborted();
    for (const entry of (await readdir(join(root, folder), { withFileTypes: true }).catch(unlessGone)) ?? []) {
      const path = join(folder, entry.name);
      if (isPassedOver(join(root, path))) continue;
      if (entry.isDirectory()) folders.push(path);
      yield { path, content: entry.isFile() ? read(join(root, path), signal) : undefined };
    }
  }
}

/** One thing at or below the root. */
export async function hostEntry(root: string, path: string, signal: AbortSignal): Promise<Entry> {
  const found = await lstat(path).catch(unlessGone);
  return { path: relative(root, path), content: found?.isFile() ? read(path, signal) : undefined };
}

async function* read(path: string, signal: AbortSignal): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path, { signal });
  } catch (error) {
    unlessGone(error as NodeJS.ErrnoException);
  }
}

function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
