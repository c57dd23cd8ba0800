import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors.js";

export interface WaitOptions {
  /** Default: 5000. */
  timeoutMs?: number;
  /** Default: 50. */
  intervalMs?: number;
  message?: string;
}

const TIME_UP = Symbol("time up");

/** Resolves to the predicate's first truthy value. One that throws is asked again; one that hangs still times out. */
export async function waitFor<T>(predicate: () => T | Promise<T>, options: WaitOptions = {}): Promise<NonNullable<T>> {
  const { timeoutMs = 5_000, intervalMs = 50, message = "the condition did not hold" } = options;
  const finished = new AbortController();
  const after = <Value>(ms: number, value: Value): Promise<Value> =>
    sleep(ms, value, { signal: finished.signal }).catch(() => value);
  const timeUp = after(timeoutMs, TIME_UP);
  let cause: unknown;
  try {
    do {
      try {
        const value = await Promise.race([predicate(), timeUp]);
        if (value === TIME_UP) break;
        if (value) return value as NonNullable<T>;
        cause = undefined;
      } catch (error) {
        cause = error;
      }
    } while ((await Promise.race([timeUp, after(intervalMs, undefined)])) !== TIME_UP);
  } finally {
    finished.abort();
  }
  throw new Error(`${message} (waited ${timeoutMs} ms)${cause === undefined ? "" : `: ${messageOf(cause)}`}`, {
    cause,
  });
}
