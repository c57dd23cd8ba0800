import { createReadStream, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { poll } from "../../host/poll.js";
import type { LogOptions } from "../provider.js";

/** How far back `tail` looks for its lines. */
const TAIL_WINDOW_BYTES = 1024 * 1024;

/** A log file as it is now and, with `follow`, as it grows. */
export async function* readLog(path: string, options: LogOptions): AsyncGenerator<Uint8Array> {
  const { tail, since = 0, follow, signal } = options;
  // Its lines have no times, and the file's own may be a tick of the kernel behind.
  if (statSync(path).mtimeMs + 10 < since * 1000 && !follow) return;
  let start = tail === undefined ? 0 : await startOfLastLines(path, tail);
  for await (const _ of poll({ pauseMs: 100, signal })) {
    const { size } = statSync(path);
    if (size > start) yield* createReadStream(path, { start, end: size - 1, signal });
    if (!follow) return;
    start = size;
  }
}

async function startOfLastLines(path: string, lines: number): Promise<number> {
  const start = Math.max(0, statSync(path).size - TAIL_WINDOW_BYTES);
  const window = await buffer(createReadStream(path, { start, end: start + TAIL_WINDOW_BYTES }));
  let lineBreak = window.length - 1;
  for (let left = lines; left > 0 && lineBreak >= 0; left--)
    lineBreak = lineBreak === 0 ? -1 : window.lastIndexOf("\n", lineBreak - 1);
  return start + lineBreak + 1;
}
