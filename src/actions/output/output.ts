import type { RunContext } from "../../stack/context.js";
import { OutputDigest } from "./digest.js";
import { Skim } from "./skim.js";
import { steadier } from "./steady.js";
import { type Digest, Survey, type Surveyed } from "./survey.js";

/** Output up to this size is held whole. Past it, only `contains` can be answered. */
export const WHOLE_MIB = 32;
/** The last lines of larger output are where a runner sums up, so they count in full towards a signature. */
const SUMMARY_LINES = 1000;

export interface Wanted {
  /** The texts that `contains` will ask for. */
  needles: readonly string[];
  /** Whether a signature may be needed. */
  digest: boolean;
}

/** A response body, or one stream of a command. Small output costs nothing until it is asked about. */
export class Output {
  private chunks: Buffer[] = [];
  private overflow: { survey: Survey; search: Search } | undefined;
  private decoded: string | undefined;
  private surveyed: Surveyed | undefined;
  size = 0;

  constructor(
    private readonly context: RunContext,
    private readonly wanted: Wanted,
  ) {}

  push(chunk: Buffer): void {
    this.size += chunk.length;
    this.chunks.push(chunk);
    if (this.size <= WHOLE_MIB * 1024 * 1024) return;
    this.overflow ??= {
      survey: new Survey(this.context.redactor.stream(), this.wanted.digest ? new Skim() : undefined),
      search: new Search(this.wanted.needles),
    };
    for (const held of this.chunks.splice(0)) {
      this.overflow.search.push(held);
      this.overflow.survey.push(held);
    }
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
    return this.survey().kept;
  }

  secrets(): ReadonlySet<string> {
    if (this.overflow) return this.survey().secrets;
    const redacting = this.context.redactor.stream();
    for (const chunk of this.chunks) redacting.push(chunk);
    if (this.size > 0) redacting.end();
    return redacting.found;
  }

  digest(): string | undefined {
    const digest = new OutputDigest(steadier(this.context));
    if (!this.overflow) return this.survey(digest).digest;
    const { kept, digest: skimmed } = this.survey();
    digest.push(Buffer.from(kept.toString().split("\n").slice(-SUMMARY_LINES).join("\n")));
    return `${skimmed} ${digest.end()}`;
  }

  /** Held output is read anew each time, since the redactor may have learnt more secrets. */
  private survey(digest?: Digest): Surveyed {
    if (this.overflow) {
      this.surveyed ??= this.overflow.survey.end();
      return this.surveyed;
    }
    const survey = new Survey(this.context.redactor.stream(), digest);
    for (const chunk of this.chunks) survey.push(chunk);
    return survey.end();
  }
}

const utf8 = new TextDecoder();

/** Looks for texts in a stream, across the edges of its chunks. */
class Search {
  private readonly missing: Map<string, Buffer>;
  private readonly overlap: number;
  private edge: Buffer = Buffer.alloc(0);

  constructor(needles: readonly string[]) {
    this.missing = new Map(needles.map((needle) => [needle, Buffer.from(needle)]));
    this.overlap = Math.max(1, ...[...this.missing.values()].map((bytes) => bytes.length));
  }

  push(chunk: Buffer): void {
    if (this.missing.size === 0) return;
    const seam = Buffer.concat([this.edge, chunk.subarray(0, this.overlap)]);
    for (const [needle, bytes] of this.missing) {
      if (seam.includes(bytes) || chunk.includes(bytes)) this.missing.delete(needle);
    }
    this.edge = (chunk.length > this.overlap ? chunk : seam).subarray(-this.overlap);
  }

  found(needle: string): boolean {
    return !this.missing.has(needle);
  }
}
