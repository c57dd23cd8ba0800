import type { Readable } from "node:stream";
import { type Api, type CallOptions, unless } from "../../../platforms/kubernetes/api.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { oldestFirst, statusesOf } from "../../../platforms/kubernetes/pods.js";

/** One run of one container. The kubelet keeps the logs of the last two, for as long as their pod is there. */
export interface Run {
  /** Unique in the cluster, and fit to be a file's name. */
  id: string;
  pod: Pick<Pod["metadata"], "name" | "uid" | "creationTimestamp">;
  container: string;
  isPrevious: boolean;
  isRunning: boolean;
  hasFailed: boolean;
  isInit: boolean;
}

export function runsOf(pods: Pod[]): Run[] {
  return oldestFirst(pods).flatMap((pod) =>
    statusesOf(pod).flatMap(({ name: container, state, lastState, restartCount }) => {
      const { name, uid, creationTimestamp } = pod.metadata;
      const run = (attempt: number, exitCode: number | undefined): Run => ({
        id: `${uid}.${container}.${attempt}`,
        pod: { name, uid, creationTimestamp },
        container,
        isPrevious: attempt < restartCount,
        isRunning: exitCode === undefined,
        hasFailed: Boolean(exitCode),
        isInit: pod.spec.initContainers?.some((it) => it.name === container) ?? false,
      });
      const earlier = lastState?.terminated;
      // One that waits to be restarted has its last run as the current one.
      if (state.waiting) return earlier ? [run(restartCount, earlier.exitCode)] : [];
      const current = run(restartCount, state.terminated?.exitCode);
      return earlier ? [run(restartCount - 1, earlier.exitCode), current] : [current];
    }),
  );
}

/** Undefined when the pod or that run has just been removed. */
export function openLog(
  api: Api,
  namespace: string,
  { pod, container, isPrevious }: Run,
  { query, signal }: CallOptions,
): Promise<Readable | undefined> {
  const path = pathIn(namespace, `pods/${pod.name}/log`);
  return unless([400, 404], api.stream({ path, query: { container, previous: isPrevious, ...query }, signal }));
}

/** The kubelet has answered 200 by the time it finds a log gone, so it says that in the log's place, with no line end. */
export function isNoticeOfLostLog(chunk: Buffer): boolean {
  return /^(unable to retrieve container logs for |failed to try resolving symlinks in path "\/).*$/.test(
    chunk.toString("latin1"),
  );
}
