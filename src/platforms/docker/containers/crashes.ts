import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunInfo } from "../../../context.js";
import { SIGNAL_CODES } from "../../../providers/crashes.js";
import type { Crash } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import { nameOf, outOfMemory } from "./blame.js";
import { type MissedCrash, mayHideCrash, missedCrashes } from "./missed-crashes.js";
import { hasEnded, serviceOf } from "./project.js";
import { hasTrait } from "./traits.js";
import type { Death, Watch } from "./watch.js";

/** By container, what needs no reporting: each life that ended by `untilMs`, and an end that was on purpose. */
type Settled = Record<string, { untilMs: number; stoppedAt?: string; reportedAt?: string }>;

interface Resets {
  /** In seconds on the engine's clock. One that is under way has no end. */
  during: [from: number, to?: number, succeeded?: boolean][];
  /** Those that a reset cleared away before they were reported. */
  crashes: Crash[];
}

/** Tells crashes from stops. Events say which an end was; a kept stack's file carries that to the next command. */
export class CrashCount {
  private readonly file: string;
  private readonly resetsFile: string;
  private readonly missed = new Map<string, MissedCrash[]>();

  constructor(
    private readonly context: RunInfo,
    private readonly watch: Watch,
  ) {
    this.file = join(context.place.scratch, "restarts.json");
    this.resetsFile = join(context.place.scratch, "resets.json");
  }

  /** What crashed on the way to being ready, and runs now or has ended well, is only a warning. */
  forgive(containers: Container[]): void {
    const settled = this.read();
    for (const container of containers) {
      const { Id, RestartCount, State } = container;
      if (State.Status !== "running" && !(hasEnded(container) && State.ExitCode === 0)) continue;
      if (mayHideCrash(container, settled[Id]?.untilMs ?? 0))
        this.context.journal.warn(`${nameOf(container)} crashed, and was restarted (restarts: ${RestartCount})`);
      settled[Id] = { untilMs: this.knownUntilMs(container) };
    }
    this.save(settled);
  }

  /** Looks for crashes that no event told of. A later end would hide them. */
  async catchUp(containers: Container[]): Promise<void> {
    const settled = this.read();
    const looks = containers.map(async (container) => {
      const { Id } = container;
      const sinceMs = Math.max(settled[Id]?.untilMs ?? 0, this.lastKnownEndMs(Id));
      const missed = await missedCrashes(this.watch.engine, container, sinceMs);
      this.missed.set(Id, [...(this.missed.get(Id) ?? []), ...missed]);
    });
    await Promise.all(looks);
  }

  /** Those that were not found stopped on purpose. */
  unstopped(containers: Container[]): Container[] {
    const settled = this.read();
    return containers.filter(({ Id, State }) => settled[Id]?.stoppedAt !== State.FinishedAt);
  }

  /** No end during `reset` is a crash, to any process that hears of it. One from before it still is. */
  async around<T>(containers: Container[], now: () => number, reset: () => Promise<T>): Promise<T> {
    const settled = this.read();
    const unreported = containers.filter((it) => !hasEnded(it) || settled[it.Id]?.reportedAt !== it.State.FinishedAt);
    const crashes = await this.collect(unreported);
    const { during } = this.readResets();
    const from = now() / 1000;
    // A reset whose process died has no end.
    const earlier = during.map(([start, end = from, ok]): Resets["during"][number] => [start, end, ok]);
    this.saveResets({ during: [...earlier, [from]], crashes });
    let succeeded = false;
    try {
      const result = await reset();
      succeeded = true;
      return result;
    } finally {
      this.saveResets({ during: [...earlier, [from, now() / 1000, succeeded]], crashes });
    }
  }

  /** One that was restarted is reported once. One that stays down is reported each time. */
  async collect(containers: Container[]): Promise<Crash[]> {
    await this.watch.hearDeaths(containers);
    await this.catchUp(containers);
    const settled = this.read();
    const { during, crashes: cleared } = this.readResets();
    if (cleared.length > 0) this.saveResets({ during, crashes: [] });
    const crashes = containers.flatMap((container) => {
      const { Id, State } = container;
      // A reset that succeeded has started again all that it stopped, so what is still down ended by itself.
      const isInReset = (at: number): boolean =>
        during.some(([from, to = at, succeeded]) => {
          const endedAt = Date.parse(State.FinishedAt) / 1000;
          return from <= at && at <= to && !(succeeded && hasEnded(container) && endedAt <= to);
        });
      const isNew = ({ at }: { at: number }): boolean => at * 1000 > (settled[Id]?.untilMs ?? 0) && !isInReset(at);
      const deaths = this.watch.deaths.get(Id)?.filter(isNew) ?? [];
      const wasStopped = deaths.length > 0 ? this.isOnPurpose(container, deaths.at(-1)) : undefined;
      const isStopped =
        hasEnded(container) &&
        (isInReset(Date.parse(State.FinishedAt) / 1000) || (wasStopped ?? settled[Id]?.stoppedAt === State.FinishedAt));
      const crash = this.crashOf(container, deaths, isStopped, this.missed.get(Id)?.find(isNew));
      settled[Id] = {
        untilMs: this.knownUntilMs(container),
        stoppedAt: isStopped ? State.FinishedAt : undefined,
        reportedAt: crash && State.FinishedAt,
      };
      return crash && !hasTrait(container, "optional") ? [{ service: serviceOf(container), ...crash }] : [];
    });
    this.save(settled);
    return [...cleared, ...crashes.filter(({ service }) => !cleared.some((it) => it.service === service))];
  }

  private crashOf(
    container: Container,
    deaths: Death[],
    isStopped: boolean,
    missed: MissedCrash | undefined,
  ): Omit<Crash, "service"> | undefined {
    const { State } = container;
    const how = (exitCode: number): string =>
      this.starved(container, exitCode) ? outOfMemory(this.watch, container) : `exited with code ${exitCode}`;
    const heard = deaths.find((death) => death.exitCode !== 0 && !this.isOnPurpose(container, death));
    if (heard) return { how: how(heard.exitCode), at: heard.at };
    if (hasEnded(container) && State.ExitCode !== 0 && !isStopped) {
      // Nobody was listening, as between two commands on a kept stack.
      const bySignal = SIGNAL_CODES.includes(State.ExitCode) && !this.starved(container, State.ExitCode);
      if (!bySignal) return { how: how(State.ExitCode) };
    }
    if (missed?.exitCode !== undefined) return { how: how(missed.exitCode), at: missed.at };
    return missed && { how: "crashed, and was restarted" };
  }

  private knownUntilMs({ Id, State }: Container): number {
    return Math.max(Date.parse(State.StartedAt), Date.parse(State.FinishedAt), this.lastKnownEndMs(Id));
  }

  private lastKnownEndMs(id: string): number {
    return Math.max(this.watch.lastDeathMs(id), ...(this.missed.get(id) ?? []).map(({ at }) => at * 1000));
  }

  private isOnPurpose(container: Container, death: Death | undefined): boolean {
    if (death?.after !== "exec") return death?.after === "stop";
    return SIGNAL_CODES.includes(death.exitCode) && !this.starved(container, death.exitCode);
  }

  private starved(container: Container, exitCode: number): boolean {
    return exitCode === 137 && (container.State.OOMKilled || this.watch.wasStarved(container));
  }

  private read(): Settled {
    return existsSync(this.file) ? JSON.parse(readFileSync(this.file, "utf8")) : {};
  }

  private readResets(): Resets {
    return existsSync(this.resetsFile)
      ? JSON.parse(readFileSync(this.resetsFile, "utf8"))
      : { during: [], crashes: [] };
  }

  private saveResets(resets: Resets): void {
    writeFileSync(this.resetsFile, JSON.stringify(resets));
  }

  private save(settled: Settled): void {
    writeFileSync(this.file, JSON.stringify(settled));
  }
}
