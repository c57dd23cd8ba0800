export function lastLines(text: string, count: number): string {
  return text.split("\n").slice(-count).join("\n");
}

/** The first `most` items, and a count of the rest. */
export function firstFew(items: readonly (string | number)[], most: number, separator = ", "): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest].join(separator);
}

/** At least the last `size` bytes of what it is given. */
export class LastBytes {
  chunks: Buffer[] = [];
  dropped = 0;
  private length = 0;

  constructor(private readonly size: number) {}

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.length += chunk.length;
    if (this.length < 2 * this.size) return;
    this.chunks = [Buffer.concat(this.chunks).subarray(-this.size)];
    this.dropped += this.length - this.size;
    this.length = this.size;
  }
}
