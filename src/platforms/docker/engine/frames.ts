export interface Frame {
  stream: "stdout" | "stderr";
  data: Buffer;
}

const HEADER_BYTES = 8;
const NOTHING = Buffer.alloc(0);

/**
 * Splits the engine's multiplexed output. A frame's bytes are passed on as they come, so none is held whole.
 * A log has a frame a line: those that arrive together are passed on together.
 */
export async function* demultiplex(source: AsyncIterable<Buffer>): AsyncGenerator<Frame> {
  let header: Buffer = NOTHING;
  let stream: Frame["stream"] = "stdout";
  let remaining = 0;
  for await (let chunk of source) {
    const runs: { stream: Frame["stream"]; parts: Buffer[] }[] = [];
    while (chunk.length > 0) {
      const part = chunk.subarray(0, remaining > 0 ? remaining : HEADER_BYTES - header.length);
      chunk = chunk.subarray(part.length);
      if (remaining > 0) {
        remaining -= part.length;
        if (runs.at(-1)?.stream !== stream) runs.push({ stream, parts: [] });
        runs.at(-1)?.parts.push(part);
        continue;
      }
      header = header.length === 0 ? part : Buffer.concat([header, part]);
      if (header.length < HEADER_BYTES) continue;
      stream = header[0] === 1 ? "stdout" : "stderr";
      remaining = header.readUInt32BE(4);
      header = NOTHING;
    }
    for (const run of runs) yield { stream: run.stream, data: Buffer.concat(run.parts) };
  }
  if (remaining > 0 || header.length > 0) throw new Error("the engine cut a container's output short");
}
