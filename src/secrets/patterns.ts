import { LONGEST_GAP, type Match, mayWrap, type Pattern, Trie } from "./trie.js";

const GRAM = 4;
const LONGEST_STRIDE = 8;
/** A wrapped line may cut a pattern's head in two, and the longer half must still hold a sample. */
const HEAD = 2 * (LONGEST_STRIDE + GRAM - 1);
const REACH = HEAD + LONGEST_GAP;
const FILTER_BITS = 24;

export const SHORTEST_PATTERN = GRAM;

export interface Scan<Tag> {
  /** By start. They may overlap. */
  matches: Match<Tag>[];
  /** A match may yet start at or after this offset, once more bytes have come. */
  settled: number;
}

/**
 * Finds any of a growing set of byte strings. Four bytes in every `stride` are looked up in a bit filter of the
 * patterns' heads, and only the places just before a hit are tried in the trie. So adding a pattern rebuilds
 * nothing, and ordinary text costs one look-up per stride however many patterns there are.
 */
export class Patterns<Tag> {
  private readonly trie = new Trie<Tag>();
  private readonly filter = new Uint8Array(2 ** FILTER_BITS / 8);
  private stride = LONGEST_STRIDE;

  /** The place of these bytes, which are at least `SHORTEST_PATTERN` long. */
  entry(bytes: Buffer): { pattern?: Pattern<Tag> } {
    this.stride = Math.max(1, Math.min(this.stride, Math.ceil(bytes.length / 2) - GRAM + 1));
    for (let at = 0; at + GRAM <= Math.min(bytes.length, HEAD); at++) remember(this.filter, bytes.readInt32LE(at));
    remember(this.filter, ~bytes.readInt32LE(0));
    return this.trie.entry(bytes);
  }

  /** The matches that start at or after `from`. `more` says that the bytes go on in a later scan. */
  scan(bytes: Buffer, from: number, more: boolean): Scan<Tag> {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const matches: Match<Tag>[] = [];
    for (let start = from; start < bytes.length; ) {
      const hit = this.nextHit(view, start);
      if (hit === undefined && !more) break;
      // The head of a pattern at the very end is too short for the filter to see.
      const last = hit ?? bytes.length - 1;
      for (start = Math.max(start, last - REACH); start <= last; start++) {
        if (!this.mayStart(view, start)) continue;
        const match = this.trie.longestAt(bytes, start, more);
        if (match === "undecided") return { matches, settled: start };
        if (match) matches.push(match);
      }
    }
    return { matches, settled: bytes.length };
  }

  private nextHit(view: DataView, from: number): number | undefined {
    const { filter, stride } = this;
    for (let at = from + stride - 1, last = view.byteLength - GRAM; at <= last; at += stride) {
      if (remembers(filter, view.getInt32(at, true))) return at;
    }
    return undefined;
  }

  /** Each pattern's first four bytes are in the filter once more, inverted. That spares most tries when it fills up. */
  private mayStart(view: DataView, at: number): boolean {
    if (at + GRAM > view.byteLength) return true;
    const gram = view.getInt32(at, true);
    return (
      remembers(this.filter, ~gram) ||
      mayWrap((gram >>> 8) & 255) ||
      mayWrap((gram >>> 16) & 255) ||
      mayWrap(gram >>> 24)
    );
  }
}

function remember(filter: Uint8Array, gram: number): void {
  const bit = bitOf(gram);
  filter[bit >>> 3] = (filter[bit >>> 3] as number) | (1 << (bit & 7));
}

function remembers(filter: Uint8Array, gram: number): boolean {
  const bit = bitOf(gram);
  return ((filter[bit >>> 3] as number) & (1 << (bit & 7))) !== 0;
}

function bitOf(gram: number): number {
  return Math.imul(gram, 0x9e3779b1) >>> (32 - FILTER_BITS);
}
