/** Replaces every known form of every secret. */
export class Redactor {
  /** `name` is what messages and the replacement call it. A value can be added at any time in the run. */
  add(_name: string, _value: string): void {}

  text(text: string): string {
    return text; // SEAM
  }

  /** Redacts every string and key of a JSON value. */
  value<T>(value: T): T {
    return value;
  }

  /** For one stream of bytes: a secret that is split across chunks is still caught. */
  stream(): RedactingStream {
    return { push: (chunk) => Buffer.from(chunk), end: () => Buffer.alloc(0), found: new Set() };
  }
}

export interface RedactingStream {
  /** Returns the redacted bytes that are safe to pass on so far. */
  push(chunk: Uint8Array): Buffer;
  end(): Buffer;
  /** The names of the secrets that were in the stream. */
  readonly found: ReadonlySet<string>;
}
