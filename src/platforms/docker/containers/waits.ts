import type { RunInfo } from "../../../context.js";
import { Failure } from "../../../errors.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { blame, nameOf } from "./blame.js";

/** A shorter wait is not worth a line of progress. */
const MENTION_AFTER_MS = 1000;

interface Wait {
  container: Container;
  /** Follows "to" and "did not". */
  goal: string;
  obstacle?: string;
}

/** Knows what is being waited for, so that it can say so meanwhile, and name the culprit when the time is up. */
export class Waits {
  private readonly pending = new Set<Wait>();
  private allowedUntil = 0;
  /** Time that is not to count against the current `within`; endless while `uncounted` is at work. */
  private uncountedMs = 0;
  private abandon: ((error: unknown) => void) | undefined;

  constructor(
    private readonly context: RunInfo,
    private readonly engine: Engine,
  ) {}

  async track<T>(container: Container, goal: string, work: (report: (why: string) => void) => Promise<T>): Promise<T> {
    const wait: Wait = { container, goal };
    const mention = (): void => this.context.journal.emit("waiting", `waiting for ${nameOf(container)} to ${goal}`);
    const timer = setTimeout(mention, MENTION_AFTER_MS);
    this.pending.add(wait);
    try {
      return await work((why) => {
        wait.obstacle = why;
      });
    } finally {
      clearTimeout(timer);
      this.pending.delete(wait);
    }
  }

  /** The default timeout never cuts a health check's own allowance short. One that the manifest sets does. */
  allow(ms: number): void {
    if (this.context.loaded.manifest.phases.await_ready?.timeout !== undefined) return;
    this.allowedUntil = Math.max(this.allowedUntil, performance.now() + ms);
  }

  /** For work of our own, for which the stack is not to be found slow. */
  async uncounted<T>(work: () => Promise<T>): Promise<T> {
    const [before, began] = [this.uncountedMs, performance.now()];
    this.uncountedMs = Number.POSITIVE_INFINITY;
    try {
      return await work();
    } finally {
      this.uncountedMs = before + performance.now() - began;
    }
  }

  /** Ends the current `within` at once. */
  fail(error: unknown): void {
    this.abandon?.(error);
  }

  /** The work, unless `fail` is called or the time is up first. The clock starts when `from` resolves. */
  async within(timeoutMs: number, work: Promise<unknown>, from: Promise<unknown> = Promise.resolve()): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    let over = false;
    let dueAt = 0;
    const cutShort = new Promise<never>((_, reject) => {
      this.abandon = reject;
      const expire = (): void => {
        const leftMs = Math.max(this.allowedUntil, dueAt) + this.uncountedMs - performance.now();
        if (leftMs > 0) timer = setTimeout(expire, Math.min(leftMs, 1000));
        else this.overdue().then(reject, reject);
      };
      from.then(() => {
        dueAt = performance.now() + timeoutMs;
        if (!over) timer = setTimeout(expire, timeoutMs);
      }, reject);
    });
    try {
      await Promise.race([work, cutShort]);
    } finally {
      over = true;
      this.uncountedMs = 0;
      clearTimeout(timer);
      this.abandon = undefined;
    }
  }

  private async overdue(): Promise<Failure> {
    const at = ["phases", "await_ready", "timeout"];
    const help = "if it only needs longer, raise await_ready.timeout";
    const [first, ...others] = this.pending;
    if (!first) return new Failure("the services did not start in time", { at, help });
    const container = await this.engine.containers.inspect(first.container.Id);
    const { RestartCount } = container;
    const why = RestartCount > 0 ? `it crashed and was restarted ${RestartCount} times` : first.obstacle;
    const rest = [...new Set(others.map((wait) => nameOf(wait.container)))].filter(
      (name) => name !== nameOf(container),
    );
    const also = rest.length > 0 ? ` (also not ready: ${rest.join(", ")})` : "";
    const failure = blame(container, `did not ${first.goal} in time${why ? `: ${why}` : ""}${also}`, help);
    return new Failure(failure.message, { ...failure.blame, at });
  }
}
