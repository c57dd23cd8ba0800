import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunInfo } from "../../../context.js";
import type { ClusterEvent, Pod } from "../../../platforms/kubernetes/objects.js";
import { SIGNAL_CODES } from "../../crashes.js";
import type { Crash } from "../../provider.js";
import { type Inventory, isPodOf, workloadOf } from "./inventory.js";
import { badEndings, evictionOf, howItEnded, isOutOfMemory, isReady, statusesOf } from "./pods.js";

/** By a pod's container, how many of its ends need no reporting. The file carries that to a kept stack's next command. */
type Settled = Record<string, number>;

export class CrashCount {
  private readonly file: string;

  constructor(
    private readonly context: RunInfo,
    private readonly inventory: Inventory,
  ) {
    this.file = join(context.place.scratch, "restarts.json");
  }

  /** What crashed on the way to being ready, and runs now, is only a warning. */
  forgive(pods: Pod[]): void {
    const settled = this.read();
    for (const pod of pods.filter(isReady)) {
      for (const { name, restartCount } of statusesOf(pod)) {
        const key = `${pod.metadata.uid}/${name}`;
        if (restartCount > (settled[key] ?? 0))
          this.context.journal.warn(
            `service ${this.serviceOf(pod)} crashed, and was restarted (restarts: ${restartCount})`,
          );
        settled[key] = restartCount;
      }
    }
    this.save(settled);
  }

  /** One that was restarted is reported once. One that stays down is reported each time. */
  collect(pods: Pod[], events: ClusterEvent[]): Crash[] {
    const settled = this.read();
    const crashes = pods.flatMap((pod): Crash[] => {
      const service = this.serviceOf(pod);
      if (service === undefined || hasSucceededSince(pod, pods)) return [];
      const eviction = evictionOf(pod);
      if (eviction !== undefined) return [{ service, how: eviction }];
      const killing = events.find(
        ({ involvedObject, message = "" }) =>
          involvedObject.uid === pod.metadata.uid && /failed \w+ probe/.test(message),
      );
      return badEndings(pod).flatMap((ending) => {
        const key = `${pod.metadata.uid}/${ending.status.name}`;
        const isNews = ending.isDown || ending.count > (settled[key] ?? 0);
        settled[key] = ending.count;
        // Someone has to send a signal. If it was not the kernel or the kubelet, it was a test.
        const bySignal = SIGNAL_CODES.includes(ending.last.exitCode) && !isOutOfMemory(ending);
        if (!isNews || (bySignal && !killing)) return [];
        const how = bySignal ? "failed its liveness probe, and was restarted" : howItEnded(pod, ending);
        return [{ service, how, at: Date.parse(ending.last.finishedAt ?? "") / 1000 || undefined }];
      });
    });
    this.save(settled);
    return [...new Map(crashes.map((crash) => [crash.service, crash])).values()];
  }

  /** Undefined for a pod that a test made, which it judges by itself. */
  serviceOf(pod: Pod): string | undefined {
    const { workloads, members } = this.inventory;
    const own = workloads.find(({ id }) => id === workloadOf(pod))?.service;
    return own ?? Object.entries(members).find(([, member]) => isPodOf(member, pod))?.[0];
  }

  private read(): Settled {
    return existsSync(this.file) ? JSON.parse(readFileSync(this.file, "utf8")) : {};
  }

  private save(settled: Settled): void {
    writeFileSync(this.file, JSON.stringify(settled));
  }
}

/** For a Job's pod, whether a retry made it good. */
function hasSucceededSince({ metadata }: Pod, pods: Pod[]): boolean {
  const job = metadata.ownerReferences?.find(({ kind }) => kind === "Job")?.uid;
  return pods.some(
    (it) => it.status.phase === "Succeeded" && it.metadata.ownerReferences?.some(({ uid }) => uid === job),
  );
}
