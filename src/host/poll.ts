import { setTimeout as sleep } from "node:timers/promises";

export interface PollOptions {
  /** Between two tries. A function is given the time waited so far and the number of pauses before this one. */
  pauseMs: number | ((waitedMs: number, pauses: number) => number);
  /** Default: for ever. */
  timeoutMs?: number;
  /** Aborting it makes the loop throw. */
  signal?: AbortSignal;
}

/**
 * Paces a `for await` loop: one try at once, one after each pause, and a last one when the time is up.
 * Leave the loop on success. The code after it runs on a timeout.
 */
export async function* poll({
  pauseMs,
  timeoutMs = Number.POSITIVE_INFINITY,
  signal,
}: PollOptions): AsyncGenerator<void> {
  const started = performance.now();
  for (let pauses = 0; ; pauses++) {
    yield;
    const waitedMs = performance.now() - started;
    if (waitedMs >= timeoutMs) return;
    const wantedMs = typeof pauseMs === "number" ? pauseMs : pauseMs(waitedMs, pauses);
    await sleep(Math.min(wantedMs, timeoutMs - waitedMs), undefined, { signal });
  }
}

/** False when the time is up before `holds` says true. */
export async function eventually(holds: () => Promise<boolean> | boolean, options: PollOptions): Promise<boolean> {
  for await (const _ of poll(options)) if (await holds()) return true;
  return false;
}
