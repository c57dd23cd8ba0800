import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { extract } from "tar-stream";
import { CutShortError, type Entry } from "../tree.js";

/** What is in the archive of one file or folder, streamed. */
export async function* tarTree(body: Readable): AsyncGenerator<Entry> {
  const entries = extract();
  // The pipeline hands its errors to `entries`.
  pipeline(body, entries).catch(() => {});
  try {
    for await (const entry of entries) {
      const inner = innerPath(entry.header.name);
      if (entry.header.type === "file") yield { path: inner, content: whole(entry as AsyncIterable<Buffer>, inner) };
      else yield { path: inner };
      entry.resume();
    }
  } catch (error) {
    throw cutShort(error, "a file");
  } finally {
    body.destroy();
  }
}

/** An entry's path below the one file or folder that the archive is of, which itself is "". */
export function innerPath(name: string): string {
  return name.replace(/^[^/]*\/?|\/$/g, "");
}

async function* whole(content: AsyncIterable<Buffer>, path: string): AsyncGenerator<Buffer> {
  try {
    yield* content;
  } catch (error) {
    throw cutShort(error, path);
  }
}

function cutShort(error: unknown, file: string): unknown {
  const cut = error instanceof Error && error.message === "Unexpected end of data";
  return cut ? new CutShortError(`${file} kept changing while it was read`) : error;
}
