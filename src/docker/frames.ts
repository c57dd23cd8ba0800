export interface Frame {
  stream: "stdout" | "stderr";
  data: Buffer;
}

const HEADER_BYTES = 8;

/** Splits the engine's multiplexed output. A frame's bytes are passed on as they come, so none is held whole. */
export async function* demultiplex(source: AsyncIterable<Buffer>): AsyncGenerator<Frame> {
  let header: Buffer = Buffer.alloc(0);
  let stream: Frame["stream"] = "stdout";
  let remaining = 0;
  for await (let chunk of source) {
    while (chunk.length > 0) {
      const part = chunk.subarray(0, remaining > 0 ? remaining : HEADER_BYTES - header.length);
      chunk = chunk.subarray(part.length);
      if (remaining > 0) {
        remaining -= part.length;
        yield { stream, data: part };
        continue;
      }
      header = Buffer.concat([header, part]);
      if (header.length < HEADER_BYTES) continue;
      stream = header[0] === 1 ? "stdout" : "stderr";
      remaining = header.readUInt32BE(4);
      header = Buffer.alloc(0);
    }
  }
  if (remaining > 0 || header.length > 0) throw new Error("the engine cut a container's output short");
}
