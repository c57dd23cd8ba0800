import { createWriteStream } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { logsOf } from "../../../platforms/docker/containers/logs.js";
import type { Watch } from "../../../platforms/docker/containers/watch.js";
import type { StartOrder } from "../launch-order.js";
import { dumpFile, logFile, plainName } from "./places.js";
import type { Description } from "./store.js";
import type { StoreScan } from "./store-scan.js";

/** Copies into the folder the Redis dumps that lie in no place. */
export async function saveDumps(
  { engine, signal, project }: Watch,
  { flushed }: StoreScan,
  folder: string,
): Promise<Description["dumps"]> {
  const dumps: Description["dumps"] = {};
  for (const { container, dump } of flushed) {
    if (dump === undefined) continue;
    const name = plainName(container, project);
    await write(await engine.containers.getArchive(container.Id, dump, { signal }), join(folder, dumpFile(name)));
    dumps[name] = dirname(dump);
  }
  return dumps;
}

/** A run that skips these one-shots shows their logs as its own. */
export async function saveLogs(order: StartOrder, oneShots: string[], folder: string): Promise<void> {
  const { engine, signal } = order.readiness.watch;
  for (const name of oneShots)
    await write(logsOf(engine, await order.created(name), { signal }), join(folder, logFile(name)));
}

function write(from: AsyncIterable<Uint8Array>, path: string): Promise<void> {
  return pipeline(from, createWriteStream(path, { mode: 0o600 }));
}
