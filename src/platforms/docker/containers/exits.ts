import { existsSync } from "node:fs";
import { eventually } from "../../../host/poll.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { ProcInspector } from "./inside.js";

/** Looking takes CPU from what is awaited, so a long wait looks less often. */
const pauseMs = (waitedMs: number): number => Math.max(5, waitedMs / 200);

/**
 * Resolves when all processes of these running containers have ended, if this machine shows that before `told` settles.
 * The engine tells of an exit, and gives its code, only once it has taken down the container's network: 0.1 s later.
 */
export async function processesEnd(engine: Engine, containers: Container[], told: Promise<unknown>): Promise<void> {
  const proc = new ProcInspector(engine);
  // The first process of a namespace of its own is the last to go.
  if (!containers.every((it) => it.HostConfig.PidMode === "" && proc.isNear(it))) return void (await told);
  const areGone = (): boolean => !containers.some(({ State }) => existsSync(`/proc/${State.Pid}`));
  const decided = new AbortController();
  try {
    await Promise.race([told, eventually(areGone, { pauseMs, signal: decided.signal })]);
  } finally {
    decided.abort();
  }
}
