import type { Container } from "../engine/container-types.js";
import { blame, blameExit } from "./blame.js";
import { passesEarly } from "./early-health.js";
import { HealthCommand } from "./health-command.js";
import { hasEnded, isRunning } from "./project.js";
import type { Watch } from "./watch.js";

const SIDE_EFFECTS =
  "testenv runs the check too, and often. If that can make it fail, as a rate limit does, set await_ready.earlyChecks: false";

export function hasHealthCheck({ Config }: Container): boolean {
  return (Config.Healthcheck?.Test?.[0] ?? "NONE") !== "NONE";
}

/** The time after which the engine would call a container that never passes unhealthy. */
export function healthAllowanceMs({ Config }: Container): number {
  const { StartPeriod = 0, Interval, Retries } = Config.Healthcheck ?? {};
  return (StartPeriod + ((Retries || 3) + 1) * (Interval || 30e9)) / 1e6;
}

/** Resolves to `exited` for a container that ended well before its check passed. */
export async function turnsHealthy(
  watch: Watch,
  known: Container,
  { early }: { early: boolean },
): Promise<"healthy" | "exited"> {
  // It may have been restarted since it was inspected.
  if (isHealthy(known) && isHealthy(await watch.current(known.Id))) return "healthy";
  const decided = new AbortController();
  const signal = AbortSignal.any([watch.signal, decided.signal]);
  const command = new HealthCommand(watch, known);
  const verdict = enginesVerdict(watch, known, command, signal);
  if (!early) return verdict;
  try {
    const ours = passesEarly(watch, known, command, signal).then((passed) => (passed ? "healthy" : verdict));
    return await Promise.race([verdict, ours]);
  } finally {
    decided.abort();
  }
}

function isHealthy(container: Container | undefined): boolean {
  return container !== undefined && isRunning(container) && container.State.Health?.Status === "healthy";
}

export async function completes(watch: Watch, known: Container): Promise<void> {
  for await (const container of watch.follow(known)) if (endedWell(watch, container)) return;
}

/** True after exit 0. Any other end throws. */
export function endedWell(watch: Watch, container: Container): boolean {
  if (hasEnded(container) && container.State.ExitCode !== 0) throw blameExit(watch, container);
  return watch.isOver(container);
}

async function enginesVerdict(
  watch: Watch,
  known: Container,
  ours: HealthCommand,
  signal: AbortSignal,
): Promise<"healthy" | "exited"> {
  for await (const container of watch.follow(known, signal)) {
    if (endedWell(watch, container)) return "exited";
    watch.engine.podman?.checkIfDue(container);
    // The engine also calls a container unhealthy between a crash and its restart.
    const health = isRunning(container) ? container.State.Health : undefined;
    if (health?.Status === "healthy") break;
    if (health?.Status !== "unhealthy") continue;
    // The engine's checks may have failed only because ours was running.
    if (await ours.underWay) break;
    throw blame(container, "is unhealthy: its health check kept failing", ours.runs > 0 ? SIDE_EFFECTS : undefined);
  }
  return "healthy";
}
