import { Failure } from "../../../errors.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import { processesEnd } from "../../../platforms/docker/containers/exits.js";
import { serviceOf } from "../../../platforms/docker/containers/project.js";
import type { Readiness } from "../../../platforms/docker/containers/readiness.js";
import { stopInOrder } from "../../../platforms/docker/containers/stopping.js";
import type { Watch } from "../../../platforms/docker/containers/watch.js";
import { SIGNAL_CODES } from "../../crashes.js";
import { servesAgain } from "./stack.js";
import type { StoreScan } from "./store-scan.js";

/** A database gets long to write out what it holds. */
const STOP_SECONDS = 60;
const KILLED = 137;

/**
 * Calls `work` while the databases are stopped, and resolves when they serve again. A clean stop has a database write out
 * all that it holds, unlogged tables too, and spares each restore a recovery.
 */
export async function whileStopped(readiness: Readiness, found: StoreScan, work: () => Promise<void>): Promise<void> {
  const { watch, waits } = readiness;
  const { databases, earlier } = found;
  const inOrder = databases.toSorted((a, b) => Date.parse(a.State.StartedAt) - Date.parse(b.State.StartedAt));
  await readiness.whileStopped(databases, async () => {
    const stopping = stopCleanly(watch, found);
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

async function stopCleanly({ engine, signal }: Watch, { databases, fileServers }: StoreScan): Promise<void> {
  // As a container's first process, such a program may ignore the signal to stop.
  const killed = fileServers.map(({ container }) => container);
  const stopped = databases.filter((it) => !killed.includes(it));
  await stopInOrder(engine, killed, 0, { signal });
  await stopInOrder(engine, stopped, STOP_SECONDS, { signal });
  for (const container of databases) {
    const blame = { service: serviceOf(container) };
    const { ExitCode, StartedAt } = (await engine.containers.inspect(container.Id)).State;
    // The work may then have begun beside its second life.
    if (StartedAt !== container.State.StartedAt) throw new Failure("it was restarted meanwhile", blame);
    const isClean = ExitCode === 0 || (ExitCode !== KILLED && SIGNAL_CODES.includes(ExitCode));
    if (!isClean && stopped.includes(container)) throw new Failure(`it exited with code ${ExitCode}`, blame);
  }
}
