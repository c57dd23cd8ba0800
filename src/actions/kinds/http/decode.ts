import { Duplex, pipeline } from "node:stream";

/** Made from the first bytes of a body, so that an empty one, as after HEAD, needs none. */
export type Decoder = (first: Buffer) => Duplex | Promise<Duplex>;

const TEXT_TYPE = /^(text\/|[^;]*(json|xml\s*;|script|yaml|urlencoded))/i;

/** What turns a body into plain UTF-8, in order. Most need nothing. */
export function decodersFor(contentEncoding: string, contentType: string): Decoder[] {
  const codings = contentEncoding.toLowerCase().match(/[\w-]+/g) ?? [];
  const decoders = codings.reverse().flatMap((coding) => DECOMPRESSORS.get(coding) ?? []);
  const charset = /;\s*charset="?([\w.:-]+)/i.exec(contentType)?.[1];
  // Some servers name a charset for a PDF too.
  if (!charset || /^utf-?8$/i.test(charset) || !TEXT_TYPE.test(contentType)) return decoders;
  // Three bytes hold a byte order mark, and waiting for more would hold up a stream.
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8", maxBytes: 3 };
  return [...decoders, async () => new (await import("encoding-sniffer")).DecodeStream(options)];
}

export async function* decode(source: AsyncIterable<Buffer>, decoder: Decoder): AsyncIterable<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  const transform = await decoder(first.value);
  transform.write(first.value);
  // An error destroys the transform, and so reaches the loop.
  for await (const chunk of pipeline({ [Symbol.asyncIterator]: () => chunks }, transform, () => {})) {
    yield typeof chunk === "string" ? Buffer.from(chunk) : chunk;
  }
}

const DECOMPRESSORS = new Map<string, Decoder>([
  ["gzip", inflate],
  ["x-gzip", inflate],
  ["deflate", inflate],
  ["br", () => process.getBuiltinModule("node:zlib").createBrotliDecompress()],
  ["zstd", unzstd],
]);

/** Some servers send `deflate` without its zlib header. */
function inflate([byte = 0]: Buffer): Duplex {
  const zlib = process.getBuiltinModule("node:zlib");
  const options = { chunkSize: 64 * 1024 };
  return byte === 0x1f || (byte & 0x0f) === 8 ? zlib.createUnzip(options) : zlib.createInflateRaw(options);
}

/** Node 20 has no Zstandard. */
async function unzstd(): Promise<Duplex> {
  const { Decompress } = await import("fzstd");
  const blocks: Buffer[] = [];
  const zstd = new Decompress((block) => blocks.push(Buffer.from(block)));
  return Duplex.from(async function* (source: AsyncIterable<Buffer>) {
    for await (const chunk of source) {
      // The library cannot pause, and four bytes may stand for 128 KiB.
      for (let at = 0; at < chunk.length; at += 1024) {
        zstd.push(chunk.subarray(at, at + 1024));
        yield* blocks.splice(0);
      }
    }
    zstd.push(new Uint8Array(), true);
    yield* blocks;
  });
}
