import type { RunInfo } from "../../../context.js";
import { conditionOf, type Pod, type WithConditions } from "../../../platforms/kubernetes/objects.js";
import {
  badEndings,
  evictionOf,
  howItEnded,
  isOver,
  isReady,
  oldestFirst,
} from "../../../platforms/kubernetes/pods.js";
import { isJob, mayFail } from "../../crashes.js";
import type { PodInspector } from "./inside.js";
import { type Inventory, isPodOf, type Workload, workloadOf } from "./inventory.js";
import { Listening, type WantedPorts } from "./listening.js";
import { missingPods, type Obstacle, obstacleOf, type Prospects, worst } from "./obstacles.js";
import type { NamespaceWatch } from "./watch.js";

/** What is waited for: a workload, or the pods that an operator makes for a Service. */
export type Goal = Pick<Workload, "id" | "service"> & { workload?: Workload };

export interface GoalOptions {
  inventory: Inventory;
  inspector: PodInspector;
  /** The cluster may add nodes. */
  grows: boolean;
}

/** Says what keeps each goal from being reached, as the namespace is now. */
export class Goals {
  /** By service, the pods' ports that the manifest addresses. */
  addressed = new Map<string, WantedPorts["all"]>();
  /** Those that were reached at some time. */
  readonly reached = new Set<string>();
  readonly listening: Listening;

  constructor(
    private readonly context: RunInfo,
    private readonly watch: NamespaceWatch,
    private readonly options: GoalOptions,
  ) {
    this.listening = new Listening(watch, options.inspector, (message) => context.journal.warn(message));
  }

  /** All that a ready stack has reached. */
  all(): Goal[] {
    const { workloads, members } = this.options.inventory;
    const byOperators = Object.keys(members).filter(
      (name) => !members[name]?.workloads.length && this.addressed.has(name),
    );
    return [
      ...this.of(workloads.filter(({ isHook }) => !isHook).map(({ id }) => id)),
      ...byOperators.map((service) => ({ id: `Service/${service}`, service })),
    ];
  }

  of(ids: string[]): Goal[] {
    return this.options.inventory.workloads
      .filter(({ id, replicas }) => ids.includes(id) && replicas > 0)
      .map((workload) => ({ id: workload.id, service: workload.service, workload }));
  }

  obstacle(goal: Goal): Obstacle | undefined {
    const { id, workload, service } = goal;
    const pods = this.podsOf(goal);
    if (workload?.kind === "Job") return this.jobObstacle(workload, pods);
    const isOneShot = workload?.kind === "Pod" && (workload.isHook || isJob(this.context, service));
    const obstacles = pods.flatMap((pod): Obstacle | [] => {
      if (pod.status.phase === "Succeeded") return [];
      if (isReady(pod) && isOneShot) return { pod, text: "has not finished" };
      if (isReady(pod)) return this.listening.obstacle(pod, this.wantedOf(pod)) ?? [];
      const obstacle = obstacleOf(pod, this.watch, this.prospects(id));
      return isOver(pod) ? { ...obstacle, hopelessAfterMs: 0 } : obstacle;
    });
    if (obstacles.length > 0) return worst(obstacles);
    if (workload === undefined) return pods.length > 0 ? undefined : { text: "selects no pod" };
    const counted = this.watch.daemonSets?.items.find(({ metadata }) => `DaemonSet/${metadata.name}` === id)?.status;
    const wanted = counted?.observedGeneration ? counted.desiredNumberScheduled : workload.replicas;
    // An autoscaler may have taken some away since.
    const enough = this.reached.has(id) ? Math.min(wanted, 1) : wanted;
    return pods.length < enough ? missingPods(workload, this.watch) : undefined;
  }

  podsOf({ id, service, workload }: Goal): Pod[] {
    const member = this.options.inventory.members[service];
    const isOwn = (pod: Pod): boolean => (workload || !member ? workloadOf(pod) === id : isPodOf(member, pod));
    return oldestFirst(this.watch.pods.items.filter((pod) => isOwn(pod) && !pod.metadata.deletionTimestamp));
  }

  jobOf(id: string): WithConditions | undefined {
    return this.watch.jobs?.items.find(({ metadata }) => `Job/${metadata.name}` === id);
  }

  private jobObstacle(workload: Workload, pods: Pod[]): Obstacle | undefined {
    const job = this.jobOf(workload.id);
    if (job && conditionOf(job, "Complete")) return undefined;
    const pod = pods.findLast(({ status }) => status.phase !== "Succeeded");
    const failed = job && (conditionOf(job, "Failed") ?? conditionOf(job, "FailureTarget"));
    const [ended] = pod ? badEndings(pod) : [];
    const how = pod && (evictionOf(pod) ?? (ended && howItEnded(pod, ended)));
    if (failed) {
      const text = `is a Job that failed (${failed.reason})${how ? `: it ${how}` : ""}`;
      return { pod, text, hopelessAfterMs: 0, crashes: 1 };
    }
    if (pods.length === 0) return missingPods(workload, this.watch);
    if (pod === undefined || isReady(pod)) return { pod, text: "has not finished" };
    const obstacle = obstacleOf(pod, this.watch, this.prospects(workload.id));
    if (!obstacle.crashes) return obstacle;
    const crashes = obstacle.crashes + pods.filter((it) => it !== pod && it.status.phase === "Failed").length;
    const text = crashes > 1 ? `is a Job that keeps failing: it ${how}` : obstacle.text;
    // No verdict hangs on such a Job, so its back-off is not worth the wait.
    if (mayFail(this.context, workload.service)) return { ...obstacle, crashes, text };
    return { ...obstacle, crashes, text, hopelessAfterMs: undefined, isRetried: true };
  }

  private prospects(id: string): Prospects {
    const { grows, inventory } = this.options;
    const isAtWork = (job: WithConditions): boolean =>
      !conditionOf(job, "Complete") &&
      !conditionOf(job, "Failed") &&
      !this.watch.pods.items.some(
        (pod) =>
          workloadOf(pod) === `Job/${job.metadata.name}` &&
          obstacleOf(pod, this.watch, { grows, makesObjects: false }).lacksObject,
      );
    const hasMaker = this.watch.jobs?.items.some((job) => job !== this.jobOf(id) && isAtWork(job)) ?? false;
    return { grows, makesObjects: inventory.hasOperators || hasMaker };
  }

  private wantedOf(pod: Pod): WantedPorts {
    const own = Object.entries(this.options.inventory.members).filter(([, member]) => isPodOf(member, pod));
    const all = own.flatMap(([service]) => this.addressed.get(service) ?? []);
    const served = own.flatMap(([, { selector, ports }]) => (selector ? ports.map(({ target }) => target) : []));
    return { all, any: [...new Set([...all, ...served])] };
  }
}
