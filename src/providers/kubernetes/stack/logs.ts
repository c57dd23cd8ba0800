import { once } from "node:events";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Api, unless } from "../../../platforms/kubernetes/api.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { oldestFirst, statusesOf } from "../../../platforms/kubernetes/pods.js";
import type { LogOptions } from "../../provider.js";
import type { NamespaceWatch } from "./watch.js";

/** One run of one container. The kubelet keeps the last two. */
interface Run {
  pod: Pod;
  container: string;
  /** Counts from 0. */
  attempt: number;
  isPrevious: boolean;
  hasFailed: boolean;
  isInit: boolean;
}

export class PodLogs {
  constructor(
    private readonly api: Api,
    private readonly namespace: string,
    private readonly scratch: string,
  ) {}

  /** Each run after the other, under a heading if there are several. With `until`, those that crashed. */
  async *read(service: string, pods: Pod[], options: LogOptions): AsyncGenerator<Uint8Array> {
    const kept = this.keptPath(service);
    const all = runsOf(pods);
    if (existsSync(kept) && (options.tail === undefined || all.length === 0) && options.until === undefined)
      yield* createReadStream(kept);
    const failed = all.filter(({ hasFailed }) => hasFailed);
    if (options.until !== undefined && failed.length > 0) return yield* this.inTurn(failed.slice(-1), options);
    // A failure is shown with the end of the log, so a container that is down comes last there.
    const isDown = (run: Run): number => Number(options.tail !== undefined && run.hasFailed && !run.isPrevious);
    yield* this.inTurn(
      all.toSorted((a, b) => isDown(a) - isDown(b)),
      options,
    );
  }

  /** What the pods write from now on too, and those that take their place. */
  async *follow(
    watch: NamespaceWatch,
    isWanted: (pod: Pod) => boolean,
    options: LogOptions,
  ): AsyncGenerator<Uint8Array> {
    const done = new AbortController();
    const signal = AbortSignal.any([done.signal, watch.signal, ...(options.signal ? [options.signal] : [])]);
    const merged = new PassThrough().setMaxListeners(0);
    const end = (error: Error): unknown => (signal.aborted ? merged.end() : merged.destroy(error));
    const feed = async (run: Run): Promise<void> => {
      for await (const chunk of this.of(run, { ...options, signal }))
        if (!merged.write(chunk)) await once(merged, "drain", { signal });
    };
    const seen = new Set<string>();
    const discover = async (): Promise<void> => {
      for (; ; await watch.changed(500)) {
        signal.throwIfAborted();
        for (const run of runsOf(watch.pods.items.filter(isWanted)))
          if (seen.size < seen.add(`${run.pod.metadata.uid} ${run.container} ${run.attempt}`).size)
            feed(run).catch(end);
      }
    };
    discover().catch(end);
    try {
      yield* merged;
    } finally {
      done.abort();
    }
  }

  /** For a pod that is about to be deleted. */
  async keep(service: string, pod: Pod): Promise<void> {
    await pipeline(this.inTurn(runsOf([pod]), {}), createWriteStream(this.keptPath(service), { flags: "a" }));
  }

  private async *inTurn(runs: Run[], options: LogOptions): AsyncGenerator<Uint8Array> {
    const pods = [...new Set(runs.map(({ pod }) => pod))];
    for (const run of runs) {
      // A pod's name is new each time, and would make the same failure look like another.
      const place = [
        ...(pods.length > 1 ? [`pod ${pods.indexOf(run.pod) + 1}`] : []),
        `${run.isInit ? "init " : ""}container ${run.container}`,
        ...(run.isPrevious ? ["before its restart"] : []),
      ];
      let heading = runs.length > 1 ? `--- ${place.join(", ")} ---\n` : "";
      for await (const chunk of this.of(run, options)) {
        if (heading) yield Buffer.from(heading);
        heading = "";
        yield chunk;
      }
    }
  }

  private async *of(
    { pod, container, isPrevious }: Run,
    { tail, since, follow, signal }: LogOptions,
  ): AsyncGenerator<Uint8Array> {
    const path = pathIn(this.namespace, `pods/${pod.metadata.name}/log`);
    const sinceSeconds = since && Math.max(1, Math.ceil(Date.now() / 1000 - since));
    const query = { container, previous: isPrevious, tailLines: tail, sinceSeconds, follow };
    // The pod or that run's log may just have been removed.
    for await (const chunk of (await unless([400, 404], this.api.stream({ path, query, signal }))) ?? [])
      if (!isNoticeOfLostLog(chunk)) yield chunk;
  }

  private keptPath(service: string): string {
    return join(this.scratch, `${encodeURIComponent(service)}.pods.log`);
  }
}

/** The kubelet has answered 200 by the time it finds a log gone, so it says that in the log's place, with no line end. */
export function isNoticeOfLostLog(chunk: Buffer): boolean {
  return /^(unable to retrieve container logs for |failed to try resolving symlinks in path "\/).*$/.test(
    chunk.toString("latin1"),
  );
}

function runsOf(pods: Pod[]): Run[] {
  return oldestFirst(pods).flatMap((pod) =>
    statusesOf(pod).flatMap(({ name, state, lastState, restartCount }) => {
      const isInit = pod.spec.initContainers?.some((container) => container.name === name) ?? false;
      const run = { pod, container: name, isInit, isPrevious: false, attempt: restartCount };
      const earlier = lastState?.terminated;
      // One that waits to be restarted has its last run as the current one.
      if (state.waiting) return earlier ? [{ ...run, hasFailed: earlier.exitCode !== 0 }] : [];
      const current = { ...run, hasFailed: Boolean(state.terminated?.exitCode) };
      if (!earlier) return [current];
      return [{ ...run, isPrevious: true, attempt: restartCount - 1, hasFailed: earlier.exitCode !== 0 }, current];
    }),
  );
}
