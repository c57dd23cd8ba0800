import { setMaxListeners } from "node:events";
import type { RunInfo } from "../../../context.js";
import { Failure } from "../../../errors.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE } from "../../../isolation/labels.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, unlessMissing } from "../engine/engine.js";
import type { EngineEvent } from "../engine/events.js";
import { isService, serviceOf } from "./project.js";

/** Events say when to look again. This is the bound while nobody listens to them. */
const STALE_MS = 2000;

interface CheckContext {
  at: number;
  state: Promise<Container | undefined>;
  outdated: AbortController;
}

/** The state of a project's containers, kept current by the engine's events. */
export class Watch {
  /** Aborted when the run is interrupted, the events break off, or the watch is closed. */
  readonly signal: AbortSignal;
  onDeath: (id: string) => void = () => {};
  private readonly closing = new AbortController();
  private readonly looks = new Map<string, CheckContext>();
  private readonly starved = new Set<string>();
  private stopListening: (() => void) | undefined;

  constructor(
    private readonly context: RunInfo,
    readonly engine: Engine,
    readonly project: string,
  ) {
    this.signal = AbortSignal.any([context.signal, this.closing.signal]);
    setMaxListeners(0, this.signal);
  }

  /** Follows events from now on, which keeps the process alive. Resolves to the function that ends that. */
  async listen(): Promise<() => void> {
    if (this.stopListening) return () => {};
    this.stopListening = await this.engine.events.listen({
      onEvent: (event) => this.take(event),
      onError: (error) => this.closing.abort(error),
    });
    this.looks.clear();
    return () => {
      this.stopListening?.();
      this.stopListening = undefined;
    };
  }

  /** The container now, then after each change, and after each `pauseMs()` without one. */
  async *follow(known: Container, signal = this.signal, pauseMs = () => STALE_MS): AsyncGenerator<Container, never> {
    for (;;) {
      signal.throwIfAborted();
      const { state, outdated } = this.look(known.Id);
      const container = await state;
      if (!container) throw new Failure(`the container of service ${serviceOf(known)} was removed`);
      yield container;
      await pause(pauseMs(), [outdated.signal, signal]);
    }
  }

  /** Undefined once it has been removed. */
  current(id: string): Promise<Container | undefined> {
    return this.look(id).state;
  }

  /** For a change whose event may still be on its way. */
  outdate(id: string): void {
    this.looks.get(id)?.outdated.abort();
    this.looks.delete(id);
  }

  /** The engine's own flag can be late, and a restart clears it. */
  ranOutOfMemory({ Id, State }: Container): boolean {
    return State.OOMKilled || (this.starved.has(Id) && State.ExitCode === 137);
  }

  close(): void {
    this.closing.abort();
    this.stopListening?.();
  }

  private look(id: string): CheckContext {
    const known = this.looks.get(id);
    if (known && performance.now() - known.at < STALE_MS) return known;
    const outdated = known?.outdated ?? new AbortController();
    setMaxListeners(0, outdated.signal);
    const look = { at: performance.now(), state: unlessMissing(this.engine.containers.inspect(id)), outdated };
    this.looks.set(id, look);
    return look;
  }

  private take({ Type, Action, Actor: { ID, Attributes } }: EngineEvent): void {
    if (Type !== "container" || Attributes[COMPOSE_PROJECT] !== this.project || !isService(Attributes)) return;
    if (Action.startsWith("exec_")) return;
    this.outdate(ID);
    if (Action === "die") this.onDeath(ID);
    if (Action === "oom" && !this.starved.has(ID)) {
      this.starved.add(ID);
      this.context.journal.warn(`service ${Attributes[COMPOSE_SERVICE]} ran out of memory, and a process was killed`);
    }
  }
}

/** Resolves after `ms`, or as soon as one of the signals is aborted. */
function pause(ms: number, signals: AbortSignal[]): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    for (const signal of signals) signal.addEventListener("abort", end);
    if (signals.some(({ aborted }) => aborted)) end();
  });
}
