const SHORTEST_PAUSE_MS = 15;
const LONGEST_PAUSE_MS = 5000;

/**
 * How long to rest between two looks. Looking competes for the CPU with the very service that is awaited,
 * so the rest grows with what the last look cost and with how long the wait has lasted.
 */
export function restMs(costMs: number, waitedMs: number): number {
  const rest = Math.max(SHORTEST_PAUSE_MS, waitedMs / 100, costMs * Math.min(0.5 + waitedMs / 2000, 4));
  return Math.min(rest, LONGEST_PAUSE_MS);
}

/** Times the looks of one wait. */
export class Pace {
  private readonly began = performance.now();
  private costMs = 0;

  get waitedMs(): number {
    return performance.now() - this.began;
  }

  readonly restMs = (): number => restMs(this.costMs, this.waitedMs);

  async time<T>(look: Promise<T>): Promise<T> {
    const from = performance.now();
    const result = await look;
    this.costMs = performance.now() - from;
    return result;
  }
}
