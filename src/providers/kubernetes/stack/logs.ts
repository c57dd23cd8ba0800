import { once } from "node:events";
import { PassThrough } from "node:stream";
import { compareText } from "../../../host/text-order.js";
import type { Api } from "../../../platforms/kubernetes/api.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import type { LogOptions } from "../../provider.js";
import type { LogArchive } from "./log-archive.js";
import { isNoticeOfLostLog, openLog, type Run, runsOf } from "./log-source.js";
import type { NamespaceWatch } from "./watch.js";

/** `isGone` marks a run that only the archive has. */
type Source = Run & { isGone?: boolean };

export class PodLogs {
  constructor(
    private readonly api: Api,
    private readonly namespace: string,
    private readonly archive: LogArchive,
  ) {}

  /** Each run after the other, under a heading if there are several. With `until`, those that crashed. */
  async *read(service: string, pods: Pod[], options: LogOptions): AsyncGenerator<Uint8Array> {
    const standing = runsOf(pods);
    const wantsGone = (options.tail === undefined || standing.length === 0) && options.until === undefined;
    const gone = (wantsGone ? this.archive.runs() : [])
      .filter(({ id, services }) => services.includes(service) && !standing.some((run) => run.id === id))
      .map((run): Source => ({ ...run, isGone: true }));
    const all = [...gone, ...standing].sort((a, b) => compareText(a.pod.creationTimestamp, b.pod.creationTimestamp));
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
          if (seen.size < seen.add(run.id).size) feed(run).catch(end);
      }
    };
    discover().catch(end);
    try {
      yield* merged;
    } finally {
      done.abort();
    }
  }

  private async *inTurn(runs: Source[], options: LogOptions): AsyncGenerator<Uint8Array> {
    const pods = [...new Set(runs.map(({ pod }) => pod.uid))];
    for (const [index, run] of runs.entries()) {
      const isRepeat = ({ pod, container }: Run): boolean => pod.uid === run.pod.uid && container === run.container;
      // A pod's name is new each time, and would make the same failure look like another.
      const place = [
        ...(pods.length > 1 ? [`pod ${pods.indexOf(run.pod.uid) + 1}`] : []),
        `${run.isInit ? "init " : ""}container ${run.container}`,
        ...(runs.slice(index + 1).some(isRepeat) ? ["before its restart"] : []),
      ];
      let heading = runs.length > 1 ? `--- ${place.join(", ")} ---\n` : "";
      for await (const chunk of this.of(run, options)) {
        if (heading) yield Buffer.from(heading);
        heading = "";
        yield chunk;
      }
    }
  }

  private async *of(run: Source, { tail, since, follow, signal }: LogOptions): AsyncGenerator<Uint8Array> {
    // A pod's status may be late to tell of a restart, and the kubelet would then give the next run's log for this one.
    const mayBeReplaced = !run.isRunning && !run.isPrevious && since === undefined && !follow;
    if (run.isGone || (mayBeReplaced && this.archive.has(run))) return yield* this.archive.read(run, { tail, signal });
    const sinceSeconds = since && Math.max(1, Math.ceil(Date.now() / 1000 - since));
    const query = { tailLines: tail, sinceSeconds, follow };
    const log = await openLog(this.api, this.namespace, run, { query, signal });
    let isLost = log === undefined;
    for await (const chunk of log ?? []) {
      if (isNoticeOfLostLog(chunk)) isLost = true;
      else yield chunk;
    }
    if (isLost && !follow && since === undefined) yield* this.archive.read(run, { tail, signal });
  }
}
