import { poll } from "../../../host/poll.js";
import { deferred } from "../../../host/settle.js";
import type { Api } from "../../../platforms/kubernetes/api.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { Mirror } from "../../../platforms/kubernetes/mirror.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { type Inventory, servicesOf } from "./inventory.js";
import type { ArchivedRun, LogArchive } from "./log-archive.js";
import { isNoticeOfLostLog, openLog, runsOf } from "./log-source.js";

/** Of one run of a container. */
const MOST_BYTES = 64 * 1024 * 1024;
/** After a log has ended or broken off, for the watch to tell whether its container still runs. */
const RETRY = { pauseMs: 2000 };

/**
 * Copies each container's log to the archive from its start. To fetch it when the pod is deleted would be too late:
 * one that has finished, or has no grace period, is gone by the time that the watch tells of it.
 */
export class LogRecorder {
  /** The runs that are being copied, or have been. */
  private readonly taken = new Set<string>();
  /** By their pod's uid, the runs whose logs the cluster has now. */
  private readonly standing = new Map<string, ArchivedRun[]>();
  private api!: Api;

  constructor(
    private readonly namespace: string,
    private readonly inventory: Inventory,
    private readonly archive: LogArchive,
  ) {
    archive.open();
  }

  /** Rejects when the watch is lost, and may then be called again. */
  async record(cluster: Cluster): Promise<never> {
    this.api = cluster.api;
    const lost = deferred<never>();
    await Mirror.open<Pod>(cluster, pathIn(this.namespace, "pods"), {
      signal: new AbortController().signal,
      onList: () => this.standing.clear(),
      onChange: (pod, isGone) => this.take(pod, isGone),
      onLost: lost.reject,
    });
    return lost.promise;
  }

  private take(pod: Pod, isGone: boolean): void {
    const services = servicesOf(this.inventory, pod);
    if (isGone || services.length === 0) {
      this.standing.delete(pod.metadata.uid);
      return;
    }
    const runs = runsOf([pod]).map((run) => ({ ...run, services }));
    this.standing.set(pod.metadata.uid, runs);
    for (const run of runs.filter(({ id }) => !this.taken.has(id))) {
      this.taken.add(run.id);
      void this.copy(run);
    }
  }

  private async copy({ id, pod }: ArchivedRun): Promise<void> {
    for await (const _ of poll(RETRY)) {
      const run = this.standing.get(pod.uid)?.find((it) => it.id === id);
      if (run === undefined || (await this.copyOnce(run).catch(() => false))) return;
    }
  }

  /** True when there is no more to get. A log that a proxy has cut off may look like one that has ended. */
  private async copyOnce(run: ArchivedRun): Promise<boolean> {
    const opening = openLog(this.api, this.namespace, run, {
      query: { follow: run.isRunning, limitBytes: MOST_BYTES },
    });
    // A run is listed even if its log is refused, or the stack would wait for it.
    await opening.catch(() => {});
    let [bytes, isBroken] = [0, false];
    const chunks = async function* (): AsyncGenerator<Uint8Array> {
      try {
        for await (const chunk of (await opening) ?? []) {
          bytes += chunk.length;
          if (!isNoticeOfLostLog(chunk)) yield chunk;
        }
      } catch {
        // Thrown on, it would discard what has come and is not written yet.
        isBroken = true;
      }
    };
    await this.archive.write(run, chunks());
    return bytes >= MOST_BYTES || !(run.isRunning || isBroken);
  }
}
