import type { RedactingStream } from "../../secrets/redactor.js";

/** How much of the start, and of the end, of long output is kept. */
const KEPT_BYTES = 1024 * 1024;

export interface Digest {
  push(chunk: Buffer): void;
  end(): string;
}

export interface HeadTail {
  /** Redacted before it was cut, so that no cut leaves half a secret. */
  kept: Buffer;
  /** The names of the secrets that were in it. */
  secrets: ReadonlySet<string>;
  digest: string | undefined;
}

/** One pass over output of any size, in constant memory. */
export class HeadTailBuffer {
  private readonly head: Buffer[] = [];
  /** Its first `filled` bytes are the latest that came after the head. */
  private window: Buffer | undefined;
  private filled = 0;
  private bytes = 0;

  constructor(
    private readonly redacting: RedactingStream,
    private readonly digest: Digest | undefined,
  ) {}

  push(chunk: Buffer): void {
    this.keep(this.redacting.push(chunk));
  }

  end(): HeadTail {
    this.keep(this.redacting.end());
    const omitted = this.bytes - 2 * KEPT_BYTES;
    const gap = Buffer.from(omitted > 0 ? `\n[${omitted} bytes left out]\n` : "");
    const tail = this.window?.subarray(0, this.filled).subarray(-KEPT_BYTES) ?? Buffer.alloc(0);
    const kept = Buffer.concat([...this.head, gap, tail]);
    return { kept, secrets: this.redacting.found, digest: this.digest?.end() };
  }

  private keep(chunk: Buffer): void {
    this.digest?.push(chunk);
    const room = Math.max(0, KEPT_BYTES - this.bytes);
    this.bytes += chunk.length;
    if (room > 0) this.head.push(chunk.subarray(0, room));
    if (chunk.length <= room) return;
    // Copied, since chunks that are held for a while are freed late, and a gigabyte of them adds up.
    const piece = chunk.subarray(Math.max(room, chunk.length - KEPT_BYTES));
    this.window ??= Buffer.allocUnsafe(3 * KEPT_BYTES);
    if (this.filled + piece.length > this.window.length) {
      this.filled = this.window.copy(this.window, 0, this.filled - KEPT_BYTES, this.filled);
    }
    this.filled += piece.copy(this.window, this.filled);
  }
}
