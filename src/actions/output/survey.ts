import type { RedactingStream } from "../../secrets/redactor.js";

/** How much of the start, and of the end, of long output is kept. */
const KEPT_BYTES = 1024 * 1024;

export interface Digest {
  push(chunk: Buffer): void;
  end(): string;
}

export interface Surveyed {
  /** Redacted before it was cut, so that no cut leaves half a secret. */
  kept: Buffer;
  /** The names of the secrets that were in it. */
  secrets: ReadonlySet<string>;
  digest: string | undefined;
}

/** One pass over output of any size, in constant memory. */
export class Survey {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private tailBytes = 0;
  private bytes = 0;

  constructor(
    private readonly redacting: RedactingStream,
    private readonly digest: Digest | undefined,
  ) {}

  push(chunk: Buffer): void {
    this.keep(this.redacting.push(chunk));
  }

  end(): Surveyed {
    this.keep(this.redacting.end());
    const omitted = this.bytes - 2 * KEPT_BYTES;
    const gap = Buffer.from(omitted > 0 ? `\n[${omitted} bytes left out]\n` : "");
    const kept = Buffer.concat([...this.head, gap, Buffer.concat(this.tail).subarray(-KEPT_BYTES)]);
    return { kept, secrets: this.redacting.found, digest: this.digest?.end() };
  }

  private keep(chunk: Buffer): void {
    this.digest?.push(chunk);
    const room = Math.max(0, KEPT_BYTES - this.bytes);
    this.bytes += chunk.length;
    if (room > 0) this.head.push(chunk.subarray(0, room));
    if (chunk.length <= room) return;
    this.tail.push(chunk.subarray(room));
    this.tailBytes += chunk.length - room;
    if (this.tailBytes < 4 * KEPT_BYTES) return;
    this.tail.splice(0, this.tail.length, Buffer.concat(this.tail).subarray(-KEPT_BYTES));
    this.tailBytes = KEPT_BYTES;
  }
}
