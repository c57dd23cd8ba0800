import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { hasEnded } from "./project.js";

/** Success, SIGINT and SIGTERM. A SIGKILL that a restart policy answers is most likely for a lack of memory. */
const NO_CRASH = [0, 130, 143];

export interface MissedCrash {
  /** Absent when the engine has forgotten it. Docker keeps only its last 256 events. */
  exitCode?: number;
  /** In seconds since the epoch. */
  at: number;
}

/** The crashes after `sinceMs` from which a restart policy has brought the container back, while nobody listened. */
export async function missedCrashes(engine: Engine, container: Container, sinceMs: number): Promise<MissedCrash[]> {
  const { Id, RestartCount, State } = container;
  if (!mayHideCrash(container, sinceMs)) return [];
  const untilMs = hasEnded(container) ? Date.parse(State.StartedAt) : (await engine.clock())();
  const events = untilMs > sinceMs ? await engine.events.past(Id, sinceMs, untilMs) : [];
  const deaths = events
    .filter(({ Action }) => Action === "die")
    .map(({ Actor, timeNano }) => ({ exitCode: Number(Actor.Attributes.exitCode), at: timeNano / 1e9 }))
    .filter(({ at }) => sinceMs < at * 1000 && at * 1000 <= untilMs);
  if (deaths.length === 0) return hasEnded(container) ? [] : [{ at: Date.parse(State.FinishedAt) / 1000 }];
  return deaths.slice(-RestartCount).filter(({ exitCode }) => !NO_CRASH.includes(exitCode));
}

/** Whether it has ended since then, and a restart policy is at work. A start by hand sets the count back. */
export function mayHideCrash({ RestartCount, State }: Container, sinceMs: number): boolean {
  return RestartCount > 0 && Date.parse(State.FinishedAt) > sinceMs;
}
