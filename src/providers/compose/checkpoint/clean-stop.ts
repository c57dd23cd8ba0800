import { existsSync } from "node:fs";
import { Failure } from "../../../errors.js";
import { eventually } from "../../../host/poll.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import { ProcInspector } from "../../../platforms/docker/containers/inside.js";
import { serviceOf } from "../../../platforms/docker/containers/project.js";
import type { Readiness } from "../../../platforms/docker/containers/readiness.js";
import { stopInOrder } from "../../../platforms/docker/containers/stopping.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { Engine } from "../../../platforms/docker/engine/engine.js";
import { SIGNAL_CODES } from "../../crashes.js";
import { servesAgain } from "./stack.js";
import type { StoreScan } from "./store-scan.js";

/** A database gets long to write out what it holds. */
const STOP_SECONDS = 60;
const KILLED = 137;
const LOOK_EVERY_MS = 5;

/**
 * Calls `work` while the databases are stopped, and resolves when they serve again. A clean stop has a database write out
 * all that it holds, unlogged tables too, and spares each restore a recovery.
 */
export async function whileStopped(readiness: Readiness, found: StoreScan, work: () => Promise<void>): Promise<void> {
  const { watch, waits } = readiness;
  const { databases, earlier } = found;
  const inOrder = databases.toSorted((a, b) => Date.parse(a.State.StartedAt) - Date.parse(b.State.StartedAt));
  await readiness.whileStopped(databases, async () => {
    const stopping = stopCleanly(watch.engine, found);
    const working = processesEnd(watch.engine, databases, stopping).then(work);
    await waits.uncounted(() => allSettledOrThrow([stopping, working]));
    for (const container of inOrder) {
      await watch.engine.containers.start(container.Id, { signal: watch.signal });
      watch.outdate(container.Id);
      await servesAgain(readiness, container, earlier);
    }
  });
  await Promise.all(databases.map(({ Id }) => readiness.assertAlive(Id)));
}

async function stopCleanly(engine: Engine, { databases, fileServers }: StoreScan): Promise<void> {
  // As a container's first process, such a program may ignore the signal to stop.
  const killed = fileServers.map(({ container }) => container);
  const stopped = databases.filter((it) => !killed.includes(it));
  await stopInOrder(engine, killed, 0);
  await stopInOrder(engine, stopped, STOP_SECONDS);
  for (const container of databases) {
    const blame = { service: serviceOf(container) };
    const { ExitCode, StartedAt } = (await engine.containers.inspect(container.Id)).State;
    // The work may then have begun beside its second life.
    if (StartedAt !== container.State.StartedAt) throw new Failure("it was restarted meanwhile", blame);
    const isClean = ExitCode === 0 || (ExitCode !== KILLED && SIGNAL_CODES.includes(ExitCode));
    if (!isClean && stopped.includes(container)) throw new Failure(`it exited with code ${ExitCode}`, blame);
  }
}

/**
 * Resolves when all processes of these running containers have ended, if this machine shows that before `told` settles.
 * The engine tells of an exit, and gives its code, only once it has taken down the container's network: 0.1 s later.
 */
async function processesEnd(engine: Engine, containers: Container[], told: Promise<unknown>): Promise<void> {
  const proc = new ProcInspector(engine);
  // The first process of a namespace of its own is the last to go.
  if (!containers.every((it) => it.HostConfig.PidMode === "" && proc.isNear(it))) return void (await told);
  const areGone = (): boolean => !containers.some(({ State }) => existsSync(`/proc/${State.Pid}`));
  const decided = new AbortController();
  try {
    await Promise.race([told, eventually(areGone, { pauseMs: LOOK_EVERY_MS, signal: decided.signal })]);
  } finally {
    decided.abort();
  }
}
