import type { Patterns } from "./patterns.js";
import { LOOK_BEHIND } from "./trie.js";

export interface RedactingStream {
  /** Returns the redacted bytes that are safe to pass on so far. */
  push(chunk: Uint8Array): Buffer;
  end(): Buffer;
  /** The names of the declared secrets that were in the stream. */
  readonly found: ReadonlySet<string>;
}

/** What a match stands for. */
export interface Mask {
  replacement: Buffer;
  /** The declared secret that the match gives away, if it does. */
  reveals?: string;
  /** It may be in a test's name by chance, and a name must be the same in every run. */
  sparesNames?: boolean;
}

/** Holds back only the bytes that may be the start of a secret, so that followed logs stay prompt. */
export class MaskingStream implements RedactingStream {
  readonly found = new Set<string>();
  /** The undecided bytes, after as many decided ones as a match may look back at. */
  private held: Buffer = Buffer.alloc(0);
  /** Offsets in `held`: where matches may still start, and how far it was passed on or masked. */
  private searched = 0;
  private written = 0;

  constructor(private readonly patterns: Patterns<Mask>) {}

  push(chunk: Uint8Array): Buffer {
    return this.mask(Buffer.concat([this.held, chunk]), true);
  }

  end(): Buffer {
    return this.mask(this.held, false);
  }

  private mask(bytes: Buffer, more: boolean): Buffer {
    const { matches, settled } = this.patterns.scan(bytes, this.searched, more);
    const pieces: Buffer[] = [];
    for (const { start, end, tag } of matches) {
      if (tag.reveals !== undefined) this.found.add(tag.reveals);
      // Matches that overlap share one replacement, so that no part of either is left.
      if (start >= this.written) pieces.push(bytes.subarray(this.written, start), tag.replacement);
      this.written = Math.max(this.written, end);
    }
    const rest = bytes.subarray(this.written, settled);
    const dropped = Math.max(0, settled - LOOK_BEHIND);
    this.held = Buffer.from(bytes.subarray(dropped));
    this.searched = settled - dropped;
    this.written = Math.max(this.written, settled) - dropped;
    return pieces.length === 0 ? rest : Buffer.concat([...pieces, rest]);
  }
}
