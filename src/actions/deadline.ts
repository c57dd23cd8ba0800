import { setMaxListeners } from "node:events";
import { NoAnswer } from "./errors.js";

/** Rejects at once when the time is up or the run is interrupted, whether or not `work` heeds its signal. */
export function withDeadline<T>(
  interrupt: AbortSignal,
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  interrupt.throwIfAborted();
  // One signal serves a whole run, so many calls listen to it at once.
  setMaxListeners(0, interrupt);
  const controller = new AbortController();
  const { promise, end } = endable(work(controller.signal));
  const stop = (reason: unknown): void => {
    end(reason);
    controller.abort(reason);
  };
  const onInterrupt = (): void => stop(interrupt.reason);
  const timer = setTimeout(() => stop(new NoAnswer(`no answer within ${inSeconds(timeoutMs)}`, "timeout")), timeoutMs);
  interrupt.addEventListener("abort", onInterrupt);
  return promise.finally(() => {
    clearTimeout(timer);
    interrupt.removeEventListener("abort", onInterrupt);
  });
}

export function inSeconds(ms: number): string {
  return `${Number((ms / 1000).toPrecision(3))} s`;
}

function endable<T>(pending: Promise<T>): { promise: Promise<T>; end: (reason: unknown) => void } {
  let end: (reason: unknown) => void = () => {};
  const promise = new Promise<T>((resolve, reject) => {
    end = reject;
    pending.then(resolve, reject);
  });
  return { promise, end };
}
