import type { RunContext } from "../../context.js";
import { lastLines } from "../../result/excerpt.js";
import { FastDigest, OutputDigest } from "./digest.js";
import { type Digest, type HeadTail, HeadTailBuffer } from "./head-tail.js";
import { normalizeOutput } from "./normalize.js";
import { Search } from "./search.js";

/** Output up to this size is held whole. Past it, only `contains` can be answered. */
export const WHOLE_MIB = 32;
/** The last lines of larger output are where a runner sums up, so they count in full towards a signature. */
const SUMMARY = { lines: 1000, bytes: 256 * 1024 };
const MOST_LOOSE_CHUNKS = 4096;

export interface Wanted {
  /** The texts that `contains` will ask for. */
  needles: readonly string[];
  /** Whether a signature may be needed. */
  digest: boolean;
}

/** What reads output once it is too large to hold. */
interface Overflow {
  buffer: HeadTailBuffer;
  search: Search;
}

/** A response body, or one stream of a command. Small output costs nothing until it is asked about. */
export class Output {
  private readonly chunks: Buffer[] = [];
  private overflow: Overflow | undefined;
  private decoded: string | undefined;
  private ended: HeadTail | undefined;
  private follower: ((chunk: Buffer) => void) | undefined;
  /** How many of `chunks` were joined from smaller ones. */
  private joined = 0;
  size = 0;

  constructor(
    private readonly context: RunContext,
    private readonly wanted: Wanted,
  ) {}

  push(chunk: Buffer): void {
    this.size += chunk.length;
    this.decoded = undefined;
    if (this.overflow) this.pass(this.overflow, chunk);
    else this.hold(chunk);
    this.follower?.(chunk);
  }

  /** Calls back with what is held, and then with each chunk as it comes. */
  follow(follower: (chunk: Buffer) => void): void {
    this.follower = follower;
    follower(Buffer.concat(this.chunks));
  }

  get isWhole(): boolean {
    return this.overflow === undefined;
  }

  /** All of it, unredacted; undefined when it was too large to hold. */
  get text(): string | undefined {
    if (this.overflow) return undefined;
    this.decoded ??= utf8.decode(this.chunks.length === 1 ? this.chunks[0] : Buffer.concat(this.chunks));
    return this.decoded;
  }

  includes(needle: string): boolean {
    return this.text?.includes(needle) ?? this.overflow?.search.found(needle) ?? false;
  }

  /** Redacted, with the middle of long output left out. */
  kept(): Buffer {
    return this.headTail().kept;
  }

  secrets(): ReadonlySet<string> {
    if (this.overflow) return this.headTail().secrets;
    if (this.size === 0 || this.context.redactor.isEmpty) return new Set();
    const redacting = this.context.redactor.stream();
    for (const chunk of this.chunks) redacting.push(chunk);
    redacting.end();
    return redacting.found;
  }

  digest(): string | undefined {
    const digest = new OutputDigest(normalizeOutput(this.context));
    if (!this.overflow) return this.headTail(digest).digest;
    const { kept, digest: whole } = this.headTail();
    digest.push(Buffer.from(lastLines(kept.toString("utf8", kept.length - SUMMARY.bytes), SUMMARY.lines)));
    return `${whole} ${digest.end()}`;
  }

  private hold(chunk: Buffer): void {
    // A buffer costs far more memory than the few bytes of a small message.
    if (this.chunks.push(chunk) - this.joined > MOST_LOOSE_CHUNKS) {
      this.joined = this.chunks.push(Buffer.concat(this.chunks.splice(this.joined)));
    }
    if (this.size <= WHOLE_MIB * 1024 * 1024) return;
    const buffer = new HeadTailBuffer(
      this.context.redactor.stream(),
      this.wanted.digest ? new FastDigest() : undefined,
    );
    this.overflow = { buffer, search: new Search(this.wanted.needles) };
    for (const held of this.chunks) this.pass(this.overflow, held);
    this.chunks.length = 0;
  }

  private pass({ search, buffer }: Overflow, chunk: Buffer): void {
    search.push(chunk);
    buffer.push(chunk);
  }

  /** Held output is read anew each time, since the redactor may have learnt more secrets. */
  private headTail(digest?: Digest): HeadTail {
    if (this.overflow) {
      this.ended ??= this.overflow.buffer.end();
      return this.ended;
    }
    const buffer = new HeadTailBuffer(this.context.redactor.stream(), digest);
    for (const chunk of this.chunks) buffer.push(chunk);
    return buffer.end();
  }
}

const utf8 = new TextDecoder();
