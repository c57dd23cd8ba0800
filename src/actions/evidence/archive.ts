import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import tar from "tar-stream";
import { type Entry, fromBuffer, type ZipFile } from "yauzl";
import { ZipFile as NewZip } from "yazl";
import type { Redactor } from "../../secrets/redactor.js";
import { archiveFormat, MOST_UNPACKED_MIB } from "./archive-format.js";

const DEEPEST = 4;

/** Redacts what is inside a zip, tar or gzip file, and inside those in it. */
export class ArchiveRedactor {
  /** Why some part could not be searched. */
  unsearched: string | undefined;
  private room = MOST_UNPACKED_MIB * 1024 * 1024;

  constructor(
    private readonly redactor: Redactor,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves to `bytes` itself when it holds no secret, and to nothing when it holds one and cannot be packed anew. */
  async redact(bytes: Buffer, depth = 0): Promise<Buffer | undefined> {
    this.signal.throwIfAborted();
    const format = archiveFormat(bytes);
    if (format === undefined) return this.masked(bytes);
    const seen = { secret: false };
    const inner = async (name: string, content: Buffer): Promise<[string, Buffer]> => {
      const safe = [this.redactor.text(name), await this.redact(content, depth + 1)] as const;
      seen.secret ||= safe[0] !== name || safe[1] !== content;
      return [safe[0], safe[1] ?? Buffer.alloc(0)];
    };
    try {
      if (format !== "zip" && format !== "tar" && format !== "gzip") throw new Error(`testenv does not read ${format}`);
      if (depth === DEEPEST) throw new Error(`it has archives more than ${DEEPEST} deep`);
      const pack = await this[format](bytes, inner);
      // A comment or a header can hold one too.
      return seen.secret || this.masked(bytes) !== bytes ? await pack() : bytes;
    } catch (error) {
      this.signal.throwIfAborted();
      this.unsearched ??= (error as Error).message;
      return seen.secret || this.masked(bytes) !== bytes ? undefined : bytes;
    }
  }

  private masked(bytes: Buffer): Buffer {
    const stream = this.redactor.stream();
    const masked = Buffer.concat([stream.push(bytes), stream.end()]);
    return masked.equals(bytes) ? bytes : masked;
  }

  private take(bytes: number): void {
    this.room -= bytes;
    if (this.room < 0) throw new Error(`it unpacks to more than ${MOST_UNPACKED_MIB} MiB`);
  }

  private async gzip(bytes: Buffer, inner: Inner): Promise<Pack> {
    const unpacked = await promisify(gunzip)(bytes, { maxOutputLength: Math.max(1, this.room) }).catch((error) => {
      if (error.code === "ERR_BUFFER_TOO_LARGE") this.take(Number.POSITIVE_INFINITY);
      throw error;
    });
    this.take(unpacked.length);
    const [, content] = await inner("", unpacked);
    return () => promisify(gzip)(content);
  }

  private async tar(bytes: Buffer, inner: Inner): Promise<Pack> {
    const entries = tar.extract();
    Readable.from([bytes]).pipe(entries);
    const packed = tar.pack();
    for await (const entry of entries) {
      const { header } = entry;
      const [name, content] = await inner(header.name, await buffer(entry));
      const linkname = header.linkname && this.redactor.text(header.linkname);
      const { type, mode, mtime } = header;
      packed.entry({ name, linkname, type, mode, mtime }, content);
    }
    packed.finalize();
    return () => buffer(packed);
  }

  private async zip(bytes: Buffer, inner: Inner): Promise<Pack> {
    const zip = await new Promise<ZipFile>((resolve, reject) =>
      fromBuffer(bytes, (error, opened) => (error ? reject(error) : resolve(opened))),
    );
    const entries: Entry[] = [];
    await new Promise((resolve, reject) => {
      zip
        .on("entry", (entry) => entries.push(entry))
        .on("end", resolve)
        .on("error", reject);
    });
    const files: [Entry, string, Buffer][] = [];
    for (const entry of entries) {
      this.take(entry.uncompressedSize);
      const stream = await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry);
      files.push([entry, ...(await inner(entry.fileName, await buffer(stream)))]);
    }
    return () => {
      const packed = new NewZip();
      for (const [entry, name, content] of files) {
        const traits = { mtime: entry.getLastModDate(), mode: entry.externalFileAttributes >>> 16 || undefined };
        if (name.endsWith("/")) packed.addEmptyDirectory(name, traits);
        else packed.addBuffer(content, name, traits);
      }
      packed.end();
      return buffer(packed.outputStream);
    };
  }
}

type Inner = (name: string, content: Buffer) => Promise<[string, Buffer]>;
type Pack = () => Promise<Buffer>;
