/** Looks for texts in a stream, across the edges of its chunks. */
export class Search {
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
