import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunInfo } from "../../../context.js";
import {
  type ClusterEvent,
  type ContainerStatus,
  conditionOf,
  type Pod,
  type WithConditions,
} from "../../../platforms/kubernetes/objects.js";
import {
  badEndings,
  evictionOf,
  failedProbe,
  howItEnded,
  isOutOfMemory,
  isReady,
  statusesOf,
} from "../../../platforms/kubernetes/pods.js";
import { SIGNAL_CODES } from "../../crashes.js";
import type { Crash } from "../../provider.js";
import { type Inventory, servicesOf } from "./inventory.js";

/**
 * How many need no reporting: of a container's restarts, and of a pod's failed probes. The file carries that to a kept
 * stack's next command.
 */
type Settled = Record<string, number>;

export interface Seen {
  pods: Pod[];
  jobs: WithConditions[];
  /** The events whose reason is `Killing`. */
  killings: ClusterEvent[];
}

export class CrashCount {
  private readonly file: string;

  constructor(
    private readonly context: RunInfo,
    private readonly inventory: Inventory,
  ) {
    this.file = join(context.place.scratch, "restarts.json");
  }

  /** What crashed on the way to being ready, and runs now, is only a warning. */
  forgive(pods: Pod[], killings: ClusterEvent[]): void {
    const settled = this.read();
    for (const pod of pods.filter(isReady)) {
      settled[pod.metadata.uid] = failedProbe(pod, killings).count;
      for (const { name, restartCount } of statusesOf(pod)) {
        const key = keyOf(pod, name);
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
  collect({ pods, jobs, killings }: Seen): Crash[] {
    const settled = this.read();
    // A Job that has run out of time or tries may have no pod left.
    const ofJobs = jobs.flatMap((job) => {
      const service = this.inventory.workloads.find(({ id }) => id === `Job/${job.metadata.name}`)?.service;
      const failed = conditionOf(job, "Failed");
      return service && failed ? { service, how: `is a Job that failed (${failed.reason})` } : [];
    });
    const ofPods = pods.flatMap((pod) => {
      const service = this.serviceOf(pod);
      if (service === undefined || hasSucceededSince(pod, pods)) return [];
      const { how, count } = failedProbe(pod, killings);
      const isNew = count > (settled[pod.metadata.uid] ?? 0) || badEndings(pod).some(({ isDown }) => isDown);
      const crash = crashOf(pod, settled, isNew ? how : undefined);
      settled[pod.metadata.uid] = count;
      for (const { name, restartCount } of statusesOf(pod)) settled[keyOf(pod, name)] = restartCount;
      return crash ? { service, ...crash } : [];
    });
    this.save(settled);
    return [...new Map([...ofJobs, ...ofPods].map((crash) => [crash.service, crash])).values()];
  }

  /** Undefined for a pod that a test made, which it judges by itself. */
  serviceOf(pod: Pod): string | undefined {
    return servicesOf(this.inventory, pod)[0];
  }

  private read(): Settled {
    return existsSync(this.file) ? JSON.parse(readFileSync(this.file, "utf8")) : {};
  }

  private save(settled: Settled): void {
    writeFileSync(this.file, JSON.stringify(settled));
  }
}

function crashOf(pod: Pod, settled: Settled, probe: string | undefined): Omit<Crash, "service"> | undefined {
  const eviction = evictionOf(pod);
  if (eviction !== undefined) return { how: eviction };
  const restartsOf = ({ name, restartCount }: ContainerStatus): number =>
    restartCount - (settled[keyOf(pod, name)] ?? 0);
  const news = badEndings(pod).filter(({ isDown, status }) => isDown || restartsOf(status) > 0);
  for (const ending of news) {
    const { last, status } = ending;
    const at = Date.parse(last.finishedAt ?? "") / 1000 || undefined;
    if (!SIGNAL_CODES.includes(last.exitCode) || isOutOfMemory(ending)) return { how: howItEnded(pod, ending), at };
    // Someone has to send a signal. If it was not the kernel or the kubelet, and came only once, it was a test.
    if (probe || restartsOf(status) + Number(ending.isDown) > 1) return { how: probe ?? howItEnded(pod, ending), at };
  }
  // The pod's status may not tell: the program ended well or is still ending, or the kubelet has yet to report.
  return probe ? { how: probe } : undefined;
}

function keyOf({ metadata }: Pod, container: string): string {
  return `${metadata.uid}/${container}`;
}

/** For a Job's pod, whether a retry made it good. */
function hasSucceededSince({ metadata }: Pod, pods: Pod[]): boolean {
  const job = metadata.ownerReferences?.find(({ kind }) => kind === "Job")?.uid;
  return pods.some(
    (it) => it.status.phase === "Succeeded" && it.metadata.ownerReferences?.some(({ uid }) => uid === job),
  );
}
