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

const UNPAUSED_TRIES = 2;
/** Some images tell a file's time in whole seconds. */
const BETWEEN_TRIES_MS = 1000;
const LONGEST_RECOVERY_MS = 90_000;

/**
 * Calls `copy`, perhaps several times, until no writer has changed its data during it. The engine calls a container
 * that was paused unhealthy until its next check, so one that has a check is paused only if it keeps writing.
 */
export async function copyConsistently(project: Project, writers: Writer[], copy: () => Promise<void>): Promise<void> {
  const { engine, signal } = project.readiness.watch;
  const checked = writers.filter(({ container }) => hasHealthCheck(container));
  const unchecked = writers.filter((writer) => !checked.includes(writer));
  for (let tries = 0; checked.length > 0 && tries < UNPAUSED_TRIES; tries++) {
    if (tries > 0) await sleep(BETWEEN_TRIES_MS, undefined, { signal });
    const sinceMs = project.now() - CLOCK_SLACK_MS;
    // A write can cut the copy short. Any other failure comes again below.
    const isCopied = await whilePaused(engine, unchecked, copy).then(
      () => true,
      () => false,
    );
    const looks = checked.map(async ({ container, mounts, inLayer }) => {
      const roots = inLayer ? ["/", ...mounts] : mounts;
      const written = await writtenSince(engine, container, roots, { sinceMs, nowMs: project.now() });
      return written !== undefined && dataAmong(written, mounts).length === 0;
    });
    if ((await Promise.all(looks)).every(Boolean) && isCopied) return;
  }
  await whilePaused(engine, writers, copy);
  for (const { container } of checked) {
    const isHealthy = async (): Promise<boolean> =>
      (await engine.containers.inspect(container.Id)).State.Health?.Status !== "unhealthy";
    await eventually(isHealthy, { pauseMs: 100, timeoutMs: LONGEST_RECOVERY_MS, signal });
  }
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
