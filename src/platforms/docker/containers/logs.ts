import { once } from "node:events";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { COMPOSE_PROJECT } from "../../../isolation/labels.js";
import type { LogOptions } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { isService, serviceOf } from "./project.js";

/** For a service's container that a script is about to remove. A log that cannot be read must not prevent that. */
export async function keepLog(engine: Engine, scratch: string, container: Container): Promise<void> {
  const { Labels } = container.Config;
  if (!isService(Labels)) return;
  const file = createWriteStream(keptPath(scratch, Labels[COMPOSE_PROJECT] ?? "", serviceOf(container)), {
    flags: "a",
  });
  await pipeline(logsOf(engine, [container], {}), file).catch(() => {});
}

/** What the service's removed containers wrote. */
export async function* keptLog(scratch: string, project: string, service: string): AsyncGenerator<Uint8Array> {
  const path = keptPath(scratch, project, service);
  if (existsSync(path)) yield* createReadStream(path);
}

export function keptPath(scratch: string, project: string, service: string): string {
  return join(scratch, `${encodeURIComponent(`${project} ${service}`)}.log`);
}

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
