import { pipeline, type Readable, type Transform } from "node:stream";
import { finished } from "node:stream/promises";
import type { Dispatcher } from "undici";
import type { Output } from "../output/output.js";
import { unanswered } from "./client.js";

/** Reads a response's body to its end, decompressed. */
export async function readBody({ headers, body }: Dispatcher.ResponseData, url: URL, into: Output): Promise<void> {
  const encodings = headers["content-encoding"]?.toString().toLowerCase().split(/ *, */) ?? [];
  const stream = encodings.reduceRight<Readable>((encoded, encoding) => {
    const decoder = decoderFor(encoding);
    return decoder ? pipeline(encoded, decoder, () => {}) : encoded;
  }, body);
  try {
    await finished(stream.on("data", (chunk: Buffer) => into.push(chunk)));
  } catch (error) {
    throw unanswered(error, url);
  }
}

function decoderFor(encoding: string): Transform | undefined {
  const zlib = process.getBuiltinModule("node:zlib");
  // The answer to HEAD names an encoding and has no body, which must not read as a truncated one.
  if (encoding === "br") return zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  const isZip = encoding === "gzip" || encoding === "deflate";
  return isZip ? zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH, chunkSize: 64 * 1024 }) : undefined;
}
