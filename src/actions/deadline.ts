import { NoAnswer } from "./errors.js";

/** One call's time limit. An AbortSignal would do, but making one costs as much as a local request. */
export class Deadline {
  private readonly at: number;
  private readonly listeners: ((reason: Error) => void)[] = [];
  private reason: Error | undefined;

  constructor(timeoutMs: number) {
    this.at = performance.now() + timeoutMs;
  }

  get leftMs(): number {
    return Math.max(0, this.at - performance.now());
  }

  /** Calls back when the call is given up, and at once if it has been. */
  onOver(listener: (reason: Error) => void): void {
    if (this.reason) listener(this.reason);
    else this.listeners.push(listener);
  }

  throwIfOver(): void {
    if (this.reason) throw this.reason;
  }

  giveUp(reason: Error): void {
    this.reason ??= reason;
    for (const listener of this.listeners.splice(0)) listener(reason);
  }
}

/** Rejects at once when the time is up or the run is interrupted, even if `work` ignores its deadline. */
export async function withDeadline<T>(
  interrupt: AbortSignal,
  timeoutMs: number,
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  interrupt.throwIfAborted();
  const deadline = new Deadline(timeoutMs);
  const others = underWay(interrupt).add(deadline);
  const timeUp = (): void => deadline.giveUp(new NoAnswer(`no answer within ${inSeconds(timeoutMs)}`, "timeout"));
  const timer = setTimeout(timeUp, timeoutMs);
  try {
    return await new Promise<T>((resolve, reject) => {
      deadline.onOver(reject);
      work(deadline).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    others.delete(deadline);
  }
}

export function inSeconds(ms: number): string {
  return `${Number((ms / 1000).toPrecision(3))} s`;
}

const bySignal = new WeakMap<AbortSignal, Set<Deadline>>();

/** One listener on the run's signal serves all its calls. */
function underWay(interrupt: AbortSignal): Set<Deadline> {
  const known = bySignal.get(interrupt);
  if (known) return known;
  const deadlines = new Set<Deadline>();
  bySignal.set(interrupt, deadlines);
  interrupt.addEventListener("abort", () => {
    for (const deadline of deadlines) deadline.giveUp(new Error("the run was interrupted"));
  });
  return deadlines;
}
