import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunInfo } from "../../../context.js";
import { Failure } from "../../../errors.js";
import { eventually } from "../../../host/poll.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE } from "../../../isolation/labels.js";
import { isJob } from "../../../providers/crashes.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, unlessMissing } from "../engine/engine.js";
import type { EngineEvent } from "../engine/events.js";
import { hasEnded, isService, serviceContainers, serviceOf } from "./project.js";
import { hasTrait } from "./traits.js";

/** Events say when to look again. This is the bound while nobody listens to them. */
const STALE_MS = 2000;
/** How long an event is awaited that a container's state has shown to be due. Podman polls a file for its events. */
const LATE_EVENT_MS = 3000;

/** SIGHUP, SIGUSR1 and SIGUSR2 ask for a reload, not for an end. */
const RELOAD_SIGNALS = ["1", "10", "12"];
/** How long after a command in a container its end by a signal is taken for that command's doing. */
const EXEC_EFFECT_MS = 10_000;
/** The engine's own pauses before a restart, which start over after a life this long. */
const RESTART = { firstMs: 100, mostMs: 60_000, resetAfterMs: 10_000 };
/** After this many restarts, a wait takes a container's exit 0 for its last word. */
const MOST_AWAITED_RESTARTS = 3;

export interface Death {
  exitCode: number;
  /** In seconds since the epoch. */
  at: number;
  /** `stop`: it was stopped or killed through the engine. `exec`: a command had just run in it. */
  after?: "stop" | "exec";
}

interface Look {
  at: number;
  state: Promise<Container | undefined>;
  outdated: AbortController;
}

/** The state of a project's containers, kept current by the engine's events. */
export class Watch {
  /** Aborted when the run is interrupted, the events break off, or the watch is closed. */
  readonly signal: AbortSignal;
  onDeath: (id: string) => void = () => {};
  /** By container, each end that was heard of. */
  readonly deaths = new Map<string, Death[]>();
  private readonly stopped = new Set<string>();
  private readonly madeAt = Date.now();
  private readonly lastStart = new Map<string, number>();
  private readonly lastExec = new Map<string, number>();
  private readonly restarts = new Map<string, number>();
  private readonly closing = new AbortController();
  private readonly looks = new Map<string, Look>();
  private readonly starved = new Set<string>();
  private stopListening: (() => void) | undefined;
  private listeningSince = 0;
  /** The last listing, until an event tells of a container more or less. */
  private listing: Promise<Container[]> | undefined;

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
    this.listeningSince = Date.now();
    this.looks.clear();
    this.listing = undefined;
    return () => {
      this.stopListening?.();
      this.stopListening = undefined;
    };
  }

  /** As `serviceContainers`. The containerd store takes longer to list a container than to inspect three. */
  async containers(service?: string): Promise<Container[]> {
    const { engine, project, listing } = this;
    const list = (): Promise<Container[]> => (service ? serviceContainers(engine, project, service) : this.listAnew());
    const known = await this.lastListing();
    if (!known) return list();
    const wanted = known.filter((it) => !service || serviceOf(it) === service);
    const found = await Promise.all(wanted.map(({ Id }) => unlessMissing(engine.containers.inspect(Id))));
    return listing === this.listing && found.every((it) => it !== undefined) ? found : list();
  }

  /** `containers`, for a change whose event may still be on its way. */
  listAnew(): Promise<Container[]> {
    this.listing = serviceContainers(this.engine, this.project);
    return this.listing;
  }

  /** Whether it is on the host's network or another container's, or another is on its own. */
  async sharesNetwork({ Id, Name, HostConfig }: Container): Promise<boolean> {
    if (/^(host$|container:)/.test(HostConfig.NetworkMode)) return true;
    const joining = [`container:${Id}`, `container:${Name.slice(1)}`];
    const label = [`${COMPOSE_PROJECT}=${this.project}`];
    const project = (await this.lastListing()) ?? (await this.engine.containers.list({ label }));
    return project.some((other) => joining.includes(other.HostConfig.NetworkMode));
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

  /** Resolves once `deaths` has each end that these states show. Only its event tells a crash from a stop. */
  async hearDeaths(containers: Container[]): Promise<void> {
    const isHeard = ({ Id, State }: Container): boolean =>
      Date.parse(State.FinishedAt) <= Math.max(this.listeningSince, this.lastDeathMs(Id));
    const isDone = (): boolean => !this.stopListening || this.signal.aborted || containers.every(isHeard);
    await eventually(isDone, { pauseMs: 10, timeoutMs: LATE_EVENT_MS });
    await this.engine.events.caughtUp();
  }

  /** On the engine's clock. Zero when none was heard of. */
  lastDeathMs(id: string): number {
    return (this.deaths.get(id)?.at(-1)?.at ?? 0) * 1000;
  }

  /** How long its program has run at least. `StartedAt` is from before the runtime's work, seconds on a busy machine. */
  upMs({ Id, State }: Container): number {
    const [now, startedAt] = [Date.now(), Date.parse(State.StartedAt)];
    const heardAt = this.lastStart.get(Id) ?? (startedAt < this.madeAt ? startedAt : now);
    return now - Math.max(startedAt, heardAt);
  }

  /** The engine's own flag can be late, and a restart clears it. */
  ranOutOfMemory(container: Container): boolean {
    return container.State.OOMKilled || (this.wasStarved(container) && container.State.ExitCode === 137);
  }

  /** Where the engine does not tell, any container with a limit may have been, unless it was stopped. */
  wasStarved({ Id, HostConfig }: Container): boolean {
    if (this.engine.podman?.hides.outOfMemory) return HostConfig.Memory > 0 && !this.stopped.has(Id);
    return this.starved.has(Id);
  }

  /** Whether it has ended, and a wait should not count on its coming back. */
  isOver(container: Container): boolean {
    return (
      hasEnded(container) &&
      (!this.isDueToRestart(container) || (this.restarts.get(container.Id) ?? 0) >= MOST_AWAITED_RESTARTS)
    );
  }

  /** `restart: always` became on-failure, so that no test stack comes back after a reboot. This does the rest of it. */
  async restartIfDue(id: string): Promise<void> {
    const container = await this.current(id);
    if (!container || !hasEnded(container) || !this.isDueToRestart(container)) return;
    const livedMs = Date.parse(container.State.FinishedAt) - Date.parse(container.State.StartedAt);
    const restarts = livedMs > RESTART.resetAfterMs ? 0 : (this.restarts.get(id) ?? 0);
    const { signal } = this;
    await sleep(Math.min(RESTART.firstMs * 2 ** restarts, RESTART.mostMs), undefined, { signal, ref: false });
    await this.engine.containers.start(id, { signal });
    this.restarts.set(id, restarts + 1);
    this.outdate(id);
  }

  close(): void {
    this.closing.abort();
    this.stopListening?.();
  }

  /** Undefined unless events vouch for it. Podman's may come a second late. */
  private async lastListing(): Promise<Container[] | undefined> {
    const isCurrent = this.stopListening && !this.signal.aborted && !this.engine.podman;
    return isCurrent ? this.listing?.catch(() => undefined) : undefined;
  }

  private isDueToRestart(container: Container): boolean {
    const isOneShot = hasTrait(container, "completes") || isJob(this.context, serviceOf(container));
    const endedByItself = container.State.ExitCode === 0 && !this.stopped.has(container.Id);
    return hasTrait(container, "daemon") && endedByItself && !isOneShot;
  }

  private noteDeath(id: string, exitCode: number, at: number): void {
    const followsExec = performance.now() - (this.lastExec.get(id) ?? Number.NEGATIVE_INFINITY) < EXEC_EFFECT_MS;
    const after = this.stopped.has(id) ? "stop" : followsExec ? "exec" : undefined;
    this.deaths.set(id, [...(this.deaths.get(id) ?? []), { exitCode, at, after }]);
    // It fails only for a container that is being removed.
    if (exitCode === 0) this.restartIfDue(id).catch(() => {});
    this.onDeath(id);
  }

  private look(id: string): Look {
    const known = this.looks.get(id);
    if (known && performance.now() - known.at < STALE_MS) return known;
    const outdated = known?.outdated ?? new AbortController();
    setMaxListeners(0, outdated.signal);
    const look = { at: performance.now(), state: unlessMissing(this.engine.containers.inspect(id)), outdated };
    this.looks.set(id, look);
    return look;
  }

  private take({ Type, Action, Actor: { ID, Attributes }, timeNano }: EngineEvent): void {
    if (Type !== "container" || Attributes[COMPOSE_PROJECT] !== this.project || !isService(Attributes)) return;
    if (Action.startsWith("exec_")) return void this.lastExec.set(ID, performance.now());
    this.outdate(ID);
    if (Action === "create" || Action === "destroy") this.listing = undefined;
    if (Action === "start") {
      this.stopped.delete(ID);
      this.lastStart.set(ID, Date.now());
    }
    if (Action === "kill" && !RELOAD_SIGNALS.includes(Attributes.signal ?? "")) this.stopped.add(ID);
    if (Action === "die") this.noteDeath(ID, Number(Attributes.exitCode), timeNano / 1e9);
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
