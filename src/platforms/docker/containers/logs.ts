import { once } from "node:events";
import { PassThrough } from "node:stream";
import type { LogOptions } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";

/** The replicas' output: one after another, or as it comes when following. */
export async function* logsOf(engine: Engine, all: Container[], options: LogOptions): AsyncGenerator<Uint8Array> {
  const containers = all.filter(({ HostConfig }) => HostConfig.LogConfig.Type !== "none");
  if (!options.follow) {
    for (const { Id } of containers) for await (const { data } of engine.containers.logs(Id, options)) yield data;
    return;
  }
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, ...(options.signal ? [options.signal] : [])]);
  const merged = new PassThrough().setMaxListeners(0);
  const feeds = containers.map(async ({ Id }) => {
    for await (const { data } of engine.containers.logs(Id, { ...options, signal })) {
      if (!merged.write(data)) await once(merged, "drain", { signal });
    }
  });
  Promise.all(feeds).then(
    () => merged.end(),
    (error) => (signal.aborted ? merged.end() : merged.destroy(error)),
  );
  try {
    yield* merged;
  } finally {
    done.abort();
  }
}
