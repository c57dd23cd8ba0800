import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../../../host/poll.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import { CLOCK_SLACK_MS } from "../../../providers/compose/copies-note.js";
import { hasHealthCheck } from "../containers/conditions.js";
import { dataAmong, writtenSince } from "../data/written.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import type { Project } from "./restarts.js";

/** A running container, and where it keeps data. */
export interface Writer {
  container: Container;
  mounts: string[];
  inLayer: boolean;
}

/** From the end of the first try. A database that has just been filled goes on writing for a moment. */
const KEEP_TRYING_MS = 1500;
const BETWEEN_TRIES_MS = { least: 50, most: 1000 };
const LONGEST_RECOVERY_MS = 90_000;

/**
 * Calls `copy`, perhaps several times, until no writer has changed its data during it. The engine calls a container
 * that was paused unhealthy until its next check, so one that has a check is paused only if it keeps writing.
 */
export async function copyConsistently(project: Project, writers: Writer[], copy: () => Promise<void>): Promise<void> {
  const { engine, signal } = project.readiness.watch;
  const checked = writers.filter(({ container }) => hasHealthCheck(container));
  const unchecked = writers.filter((writer) => !checked.includes(writer));
  for (let giveUpAt: number | undefined; checked.length > 0; ) {
    const sinceMs = project.now() - CLOCK_SLACK_MS;
    // A write can cut the copy short. Any other failure comes again below.
    const isCopied = await whilePaused(engine, unchecked, copy).then(
      () => true,
      () => false,
    );
    const lastWriteMs = Math.max(...(await Promise.all(checked.map((it) => lastWriteOf(project, it, sinceMs)))));
    if (isCopied && lastWriteMs <= sinceMs) return;
    giveUpAt ??= performance.now() + KEEP_TRYING_MS;
    if (performance.now() > giveUpAt) break;
    // Some images tell a file's time in whole seconds, and the next try must not take this write for a new one.
    const { least, most } = BETWEEN_TRIES_MS;
    await sleep(Math.min(Math.max(lastWriteMs + CLOCK_SLACK_MS - project.now(), least), most), undefined, { signal });
  }
  await whilePaused(engine, writers, copy);
  for (const { container } of checked) {
    const isHealthy = async (): Promise<boolean> =>
      (await engine.containers.inspect(container.Id)).State.Health?.Status !== "unhealthy";
    await eventually(isHealthy, { pauseMs: 100, timeoutMs: LONGEST_RECOVERY_MS, signal });
  }
}

/** The latest time at which it may have changed its data, or `sinceMs` if it has not since then. */
async function lastWriteOf(project: Project, { container, mounts, inLayer }: Writer, sinceMs: number): Promise<number> {
  const roots = inLayer ? ["/", ...mounts] : mounts;
  const written = await writtenSince(project.readiness.watch.engine, container, roots, {
    sinceMs,
    nowMs: project.now(),
  });
  if (written === undefined) return Number.POSITIVE_INFINITY;
  return dataAmong(written, mounts).reduce((last, { changedAtMs }) => Math.max(last, changedAtMs), sinceMs);
}

async function whilePaused(engine: Engine, writers: Writer[], work: () => Promise<void>): Promise<void> {
  const paused: string[] = [];
  try {
    await allSettledOrThrow(
      writers.map(({ container: { Id } }) => engine.containers.pause(Id).then(() => paused.push(Id))),
    );
    await work();
  } finally {
    await allSettledOrThrow(paused.map((id) => engine.containers.unpause(id)));
  }
}
