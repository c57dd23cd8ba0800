export interface TarHeader {
  name: string;
  type: "file" | "directory" | "symlink" | "other";
  size: number;
  uid: number;
  gid: number;
  mode: number;
}

const BLOCK = 512;
const TYPES: Record<string, TarHeader["type"]> = { "0": "file", "2": "symlink", "5": "directory" };
/** These entries describe the next one: PAX records, and GNU's long name and long link. */
const EXTENSIONS = "xLK";

/**
 * Picks the headers out of an archive by the engine or by an image's `tar`. tar-stream makes a stream of each entry's
 * content, which costs twice as much as reading the archive does.
 */
export class TarHeaders {
  /** What is left of the current entry's content, in whole blocks. */
  private left = 0;
  private extension: { flag: string; size: number; parts: Buffer[] } | undefined;
  private extended: Record<string, string> = {};

  /** Takes the archive's chunks in turn, each of whole blocks, and keeps none. */
  *in(chunk: Buffer): Generator<TarHeader> {
    for (let at = 0; at < chunk.length; ) {
      const part = chunk.subarray(at, at + (this.left || BLOCK));
      at += part.length;
      if (this.left > 0) {
        this.left -= part.length;
        this.extension?.parts.push(Buffer.from(part));
      } else {
        const header = this.decode(part);
        if (header) yield header;
      }
    }
  }

  private decode(block: Buffer): TarHeader | undefined {
    this.endExtension();
    const magic = block.toString("latin1", 257, 263);
    if (!magic.startsWith("ustar")) {
      if (block.some(Boolean)) throw new Error("an archive of it is damaged");
      return undefined;
    }
    const flag = block.toString("latin1", 156, 157);
    const isExtension = EXTENSIONS.includes(flag);
    const given = isExtension ? {} : this.extended;
    const size = Number(given.size ?? numberIn(block, 124, 136));
    this.left = Math.ceil(size / BLOCK) * BLOCK;
    if (isExtension) {
      this.extension = { flag, size, parts: [] };
      return undefined;
    }
    this.extended = {};
    // GNU's format has other fields there.
    const prefix = magic === "ustar\0" ? textIn(block, 345, 500) : "";
    return {
      name: given.path ?? (prefix && `${prefix}/`) + textIn(block, 0, 100),
      type: TYPES[flag] ?? "other",
      size,
      uid: Number(given.uid ?? numberIn(block, 108, 116)),
      gid: Number(given.gid ?? numberIn(block, 116, 124)),
      mode: numberIn(block, 100, 108) & 0o7777,
    };
  }

  private endExtension(): void {
    if (this.extension === undefined) return;
    const { flag, size, parts } = this.extension;
    const content = Buffer.concat(parts, size);
    this.extension = undefined;
    if (flag === "L") this.extended.path = textIn(content, 0, size);
    // A record is "LENGTH key=value\n", and its value may hold any byte.
    for (let at = 0; flag === "x" && at < size; ) {
      const end = at + Math.max(1, Number.parseInt(content.toString("latin1", at, at + 20), 10));
      const [, key = "", value = ""] = /^\d+ ([^=]+)=(.*)\n$/s.exec(content.toString("utf8", at, end)) ?? [];
      this.extended[key] = value;
      at = end;
    }
  }
}

function textIn(block: Buffer, start: number, end: number): string {
  const nul = block.indexOf(0, start);
  return block.toString("utf8", start, nul < 0 ? end : Math.min(nul, end));
}

/** In octal or, where the first bit is set, in binary. */
function numberIn(block: Buffer, start: number, end: number): number {
  if (block.readUInt8(start) >= 0x80) return block.readUIntBE(end - 6, 6);
  return Number.parseInt(block.toString("latin1", start, end), 8) || 0;
}
