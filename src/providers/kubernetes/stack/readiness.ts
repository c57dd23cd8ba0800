import { setTimeout as sleep } from "node:timers/promises";
import type { RunContext } from "../../../context.js";
import { Failure } from "../../../errors.js";
import { poll } from "../../../host/poll.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import { conditionOf, type Pod, type Service } from "../../../platforms/kubernetes/objects.js";
import { isJob, mayFail } from "../../crashes.js";
import type { PodInspector } from "./inside.js";
import { type Inventory, isPodOf, portIn, type Workload, workloadOf } from "./inventory.js";
import { Listening, type WantedPorts } from "./listening.js";
import { missingPods, type Obstacle, obstacleOf, type Prospects } from "./obstacles.js";
import { badEndings, evictionOf, howItEnded, isOver, isReady, oldestFirst } from "./pods.js";
import type { NamespaceWatch } from "./watch.js";

const TICK_MS = 100;
/** A shorter wait is not worth a line of progress. */
const MENTION_AFTER_MS = 2000;
const LONGEST_PULL_MS = 30 * 60_000;
/** How long a hook waits for a stack that gets no further, which may itself be waiting for the hook. */
const STALL_MS = 10_000;
/** kube-proxy writes its rules at most once a second, so a Service leads to a pod up to that long after it is ready. */
const ROUTING_MS = { usual: 1200, most: 3000 };

export interface StackParts {
  cluster: Cluster;
  namespace: string;
  inventory: Inventory;
  inspector: PodInspector;
  /** Deletes a pod, and keeps its log. */
  discard(pod: Pod): Promise<void>;
}

/** What is waited for: a workload, or the pods that an operator makes for a Service. */
type Goal = Pick<Workload, "id" | "service"> & { workload?: Workload };

interface Pending {
  goal: Goal;
  obstacle: Obstacle;
}

/** Waits for a namespace's workloads, and gives up as soon as one cannot get there. */
export class Readiness {
  private readonly listening: Listening;
  /** By service, the pods' ports that the manifest addresses. */
  private addressed = new Map<string, WantedPorts["all"]>();
  /** The goals that were reached, and those without which the launch went on. */
  private readonly reached = new Set<string>();
  private readonly givenUp = new Set<string>();
  /** When something last became ready. A crash before then may have been for want of it. */
  private progressAt = 0;
  /** By goal, how often it had been tried at that time. */
  private readonly triesAtProgress = new Map<string, number>();
  private readonly firstSeen = new Map<string, number>();

  constructor(
    private readonly context: RunContext,
    private readonly parts: StackParts,
    readonly watch: NamespaceWatch,
  ) {
    this.listening = new Listening(watch, parts.inspector, (message) => context.journal.warn(message));
  }

  async ready(timeoutMs: number, addressed: Map<string, WantedPorts["all"]>): Promise<void> {
    this.addressed = addressed;
    const { workloads, members } = this.parts.inventory;
    const byOperators = Object.entries(members).filter(
      ([name, it]) => it.workloads.length === 0 && addressed.has(name),
    );
    const goals = [
      ...workloads.filter(({ isHook, replicas }) => !isHook && replicas > 0).map(goalOf),
      ...byOperators.map(([service]) => ({ id: `Service/${service}`, service })),
    ];
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      await this.until(goals, deadline - performance.now());
      const [ended] = await Promise.all([this.unreportedEnds(), this.routed()]);
      if ((!ended && this.pending(goals).length === 0) || performance.now() > deadline) break;
      await this.watch.changed(1000);
    }
    for (const service of new Set(goals.filter(({ id }) => !this.givenUp.has(id)).map((goal) => goal.service)))
      this.context.journal.emit("service.ready", `${service} is ready`, { payload: { service } });
  }

  /** Waits for these hooks. A Job's own retries are allowed. */
  finished(ids: string[], timeoutMs: number): Promise<void> {
    return this.until(this.goalsOf(new Set(ids)), timeoutMs);
  }

  /** Gives these workloads a head start. What is wrong with them is reported by `ready`. */
  async whileProgressing(ids: Set<string>, timeoutMs: number): Promise<void> {
    await this.until(this.goalsOf(ids), timeoutMs, STALL_MS).catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
    });
  }

  /** For a hook that has finished and is about to be deleted. */
  async discardPods(id: string): Promise<void> {
    for (const pod of oldestFirst(this.watch.pods.items)) if (workloadOf(pod) === id) await this.parts.discard(pod);
  }

  /** For a hook that was deleted, whose name a later one may take. */
  async gone(id: string): Promise<void> {
    const pods = (): Pod[] => this.watch.pods.items.filter((pod) => workloadOf(pod) === id);
    const deadline = performance.now() + STALL_MS;
    while ((pods().length > 0 || this.jobOf(id)) && performance.now() < deadline) await this.watch.changed(TICK_MS);
    this.reached.delete(id);
  }

  /** Throws for a workload that has failed for good, or keeps crashing. */
  assertAlive(): void {
    const goals = this.parts.inventory.workloads.filter(({ id }) => this.reached.has(id)).map(goalOf);
    for (const pending of this.pending(goals)) {
      const { crashes = 0, hopelessAfterMs } = pending.obstacle;
      if ((hopelessAfterMs === 0 || crashes > 2) && !this.isSpared(pending)) throw failureOf(pending);
    }
  }

  private async until(goals: Goal[], timeoutMs: number, stallMs = Number.POSITIVE_INFINITY): Promise<void> {
    const began = performance.now();
    const mentioned = new Set<string>();
    const since = new Map<string, number>();
    let [pulledMs, last] = [0, began];
    for (;;) {
      const pending = this.pending(goals);
      const now = performance.now();
      this.noteProgress(goals, pending, now);
      if (pending.length === 0) return;
      if (pending.some(({ obstacle }) => obstacle.isPulling)) pulledMs += now - last;
      last = now;

      for (const each of pending) {
        const key = `${each.goal.id} ${each.obstacle.text}`;
        since.set(key, since.get(key) ?? now);
        if (now - (since.get(key) ?? now) >= (each.obstacle.hopelessAfterMs ?? Number.POSITIVE_INFINITY))
          this.giveUp(each);
        const line = `waiting for service ${each.goal.service}, which ${each.obstacle.text}`;
        if (now - began > MENTION_AFTER_MS && mentioned.size < mentioned.add(line).size)
          this.context.journal.emit("waiting", line);
      }
      if (pending.every(({ obstacle }) => obstacle.crashes)) await this.judgeCrashes(pending);
      const isPulling = pending.some(({ obstacle }) => obstacle.isPulling);
      const isStalled = !isPulling && now - Math.max(began + pulledMs, this.progressAt) > stallMs;
      if (isStalled || now - began - Math.min(pulledMs, LONGEST_PULL_MS) > timeoutMs) throw overdue(pending);
      await this.watch.changed(TICK_MS);
    }
  }

  private noteProgress(goals: Goal[], pending: Pending[], now: number): void {
    for (const { metadata } of this.watch.pods.items)
      if (!this.firstSeen.has(metadata.uid)) this.firstSeen.set(metadata.uid, now);
    const fresh = goals.filter(({ id }) => !this.reached.has(id) && !pending.some(({ goal }) => goal.id === id));
    if (fresh.length === 0) return;
    for (const { id } of fresh) this.reached.add(id);
    this.progressAt = now;
    // A try that is under way began before this.
    for (const { goal, obstacle } of pending) this.triesAtProgress.set(goal.id, obstacle.crashes ?? this.triesOf(goal));
  }

  /**
   * All else is ready, so they have nothing more to wait for. A pod that crashed before that was so is replaced,
   * which spares it a back-off of 10 s or more. Two crashes since then are final.
   */
  private async judgeCrashes(pending: Pending[]): Promise<void> {
    const stale: Pod[] = [];
    let hopeless = 0;
    for (const { goal, obstacle } of pending) {
      const { pod, crashes = 0 } = obstacle;
      if (pod === undefined || crashes < 2) continue;
      const isReplaceable = pod.metadata.ownerReferences?.some(({ kind }) => kind !== "Job");
      if (!isReplaceable) hopeless += Number(crashes > (this.triesAtProgress.get(goal.id) ?? 0));
      else if ((this.firstSeen.get(pod.metadata.uid) ?? 0) >= this.progressAt) hopeless++;
      else stale.push(pod);
    }
    if (hopeless === pending.length) for (const each of pending) this.giveUp(each);
    if (stale.length === 0) return;
    await this.routed();
    for (const pod of stale) {
      this.context.journal.warn(
        `pod ${pod.metadata.name} crashed before the rest of the stack was ready, and was replaced`,
      );
      await this.parts.discard(pod);
      while (
        this.watch.pods.items.some(({ metadata }) => metadata.uid === pod.metadata.uid && !metadata.deletionTimestamp)
      )
        await this.watch.changed(TICK_MS);
    }
  }

  private giveUp(pending: Pending): void {
    if (!this.isSpared(pending)) throw failureOf(pending);
    this.givenUp.add(pending.goal.id);
  }

  /** Its crash is then reported with the tests. */
  private isSpared({ goal: { service, workload }, obstacle }: Pending): boolean {
    const isAwaited = this.addressed.has(service) || workload?.isHook || isJob(this.context, service);
    if (!obstacle.crashes || this.addressed.has(service)) return false;
    return mayFail(this.context, service) || (this.context.outlastsCrashes && !isAwaited);
  }

  private pending(goals: Goal[]): Pending[] {
    const prospects: Prospects = {
      grows: !this.parts.cluster.isLocal,
      makesObjects:
        this.parts.inventory.hasOperators ||
        (this.watch.jobs?.items ?? []).some((job) => !conditionOf(job, "Complete")),
    };
    return goals.flatMap((goal) => {
      const obstacle = this.givenUp.has(goal.id) ? undefined : this.obstacle(goal, prospects);
      return obstacle ? { goal, obstacle } : [];
    });
  }

  private obstacle(goal: Goal, prospects: Prospects): Obstacle | undefined {
    const { workload, service } = goal;
    const pods = this.podsOf(goal);
    if (workload?.kind === "Job") return this.jobObstacle(workload, pods, prospects);
    const isOneShot = workload?.kind === "Pod" && (workload.isHook || isJob(this.context, service));
    const obstacles = pods.flatMap((pod): Obstacle | [] => {
      if (pod.status.phase === "Succeeded") return [];
      if (isReady(pod))
        return isOneShot ? { pod, text: "has not finished" } : (this.listening.obstacle(pod, this.wantedOf(pod)) ?? []);
      const obstacle = obstacleOf(pod, this.watch, prospects);
      return isOver(pod) ? { ...obstacle, hopelessAfterMs: 0 } : obstacle;
    });
    if (obstacles.length > 0) return worst(obstacles);
    if (workload === undefined) return pods.length > 0 ? undefined : { text: "selects no pod" };
    const counted = this.watch.daemonSets?.items.find(
      ({ metadata }) => `DaemonSet/${metadata.name}` === goal.id,
    )?.status;
    const wanted = counted?.observedGeneration ? counted.desiredNumberScheduled : workload.replicas;
    // An autoscaler may have taken some away.
    return pods.length < (this.reached.has(goal.id) ? Math.min(wanted, 1) : wanted)
      ? missingPods(workload, this.watch)
      : undefined;
  }

  private jobObstacle(workload: Workload, pods: Pod[], prospects: Prospects): Obstacle | undefined {
    const job = this.jobOf(workload.id);
    if (job && conditionOf(job, "Complete")) return undefined;
    const pod = pods.findLast((it) => it.status.phase !== "Succeeded");
    const failed = job && (conditionOf(job, "Failed") ?? conditionOf(job, "FailureTarget"));
    const [ended] = pod ? badEndings(pod) : [];
    const how = pod && (evictionOf(pod) ?? (ended && howItEnded(pod, ended)));
    if (failed)
      return {
        pod,
        text: `is a Job that failed (${failed.reason})${how ? `: it ${how}` : ""}`,
        hopelessAfterMs: 0,
        crashes: 1,
      };
    if (pod === undefined) return missingPods(workload, this.watch);
    if (isReady(pod)) return { pod, text: "has not finished" };
    // The Job that lacks something will not be the one to make it.
    const isAlone =
      !this.parts.inventory.hasOperators &&
      this.watch.jobs?.items.filter((it) => !conditionOf(it, "Complete")).length === 1;
    const obstacle = obstacleOf(pod, this.watch, { ...prospects, makesObjects: prospects.makesObjects && !isAlone });
    if (!obstacle.crashes) return obstacle;
    const crashes = obstacle.crashes + pods.filter((it) => it !== pod && it.status.phase === "Failed").length;
    return { ...obstacle, crashes, text: crashes > 1 ? `is a Job that keeps failing: it ${how}` : obstacle.text };
  }

  /** Whether a container without a probe has ended, of which the kubelet has not told yet. */
  private async unreportedEnds(): Promise<boolean> {
    const ends = this.watch.pods.items.filter(isReady).flatMap((pod) =>
      pod.spec.containers
        .filter(({ readinessProbe }) => !readinessProbe && this.reached.has(workloadOf(pod) ?? ""))
        .filter(() => !this.givenUp.has(workloadOf(pod) ?? ""))
        .map(({ name }) => this.parts.inspector.hasEnded(pod, name, this.watch.signal)),
    );
    return (await Promise.all(ends)).includes(true);
  }

  /** Resolves when the Services lead to their pods from inside: when a pod shows it, or else when it must be so. */
  private async routed(): Promise<void> {
    const { cluster, namespace, inventory, inspector } = this.parts;
    const leftMs = (total: number): number => this.progressAt + total - performance.now();
    const pods = this.watch.pods.items.filter(isReady);
    if (leftMs(ROUTING_MS.usual) <= 0 || pods.length === 0) return;
    const services = await cluster.api.list<Service>(pathIn(namespace, "services"), { signal: this.watch.signal });
    const addresses = services.flatMap(({ metadata, spec: { clusterIP = "None" } }): [string, number][] => {
      const member = inventory.members[metadata.name];
      const served = member?.ports.find(({ target }) =>
        pods.some(
          (pod) =>
            isPodOf(member, pod) && this.listening.open.get(pod.metadata.uid)?.includes(portIn(pod, target) ?? 0),
        ),
      );
      return served && clusterIP !== "None" ? [[clusterIP, served.port]] : [];
    });
    if (addresses.length === 0) return;
    const signal = AbortSignal.any([this.watch.signal, AbortSignal.timeout(Math.ceil(leftMs(ROUTING_MS.most)))]);
    try {
      for (const pod of pods) {
        let reaches: boolean | undefined = false;
        for await (const _ of poll({ pauseMs: 50, signal })) {
          reaches = await inspector.reaches(pod, addresses, signal);
          if (reaches !== false) break;
        }
        if (reaches) return;
      }
    } catch (error) {
      // A NetworkPolicy may forbid what we try.
      if (this.watch.signal.aborted || !signal.aborted) throw error;
    }
    await sleep(Math.max(0, leftMs(ROUTING_MS.usual)), undefined, { signal: this.watch.signal });
  }

  private wantedOf(pod: Pod): WantedPorts {
    const own = Object.entries(this.parts.inventory.members).filter(([, member]) => isPodOf(member, pod));
    const all = own.flatMap(([service]) => this.addressed.get(service) ?? []);
    const served = own.flatMap(([, { selector, ports }]) => (selector ? ports.map(({ target }) => target) : []));
    return { all, any: [...new Set([...all, ...served])] };
  }

  private podsOf({ id, service, workload }: Goal): Pod[] {
    const member = this.parts.inventory.members[service];
    const isOwn = (pod: Pod): boolean => (workload || !member ? workloadOf(pod) === id : isPodOf(member, pod));
    return oldestFirst(this.watch.pods.items.filter((pod) => isOwn(pod) && !pod.metadata.deletionTimestamp));
  }

  private triesOf(goal: Goal): number {
    const started = this.podsOf(goal).map(({ status }) => status.containerStatuses?.[0]);
    return started.reduce(
      (sum, it) => sum + (it ? it.restartCount + (it.state.waiting && !it.lastState?.terminated ? 0 : 1) : 0),
      0,
    );
  }

  private goalsOf(ids: Set<string>): Goal[] {
    return this.parts.inventory.workloads.filter(({ id, replicas }) => ids.has(id) && replicas > 0).map(goalOf);
  }

  private jobOf(id: string): NonNullable<NamespaceWatch["jobs"]>["items"][number] | undefined {
    return this.watch.jobs?.items.find(({ metadata }) => `Job/${metadata.name}` === id);
  }
}

function goalOf(workload: Workload): Goal {
  return { id: workload.id, service: workload.service, workload };
}

/** The one that is most likely to be the cause of the others. */
function worst<Some extends Obstacle>(obstacles: Some[]): Some | undefined {
  return (
    obstacles.find(({ hopelessAfterMs }) => hopelessAfterMs !== undefined) ??
    obstacles.find(({ crashes }) => crashes) ??
    obstacles[0]
  );
}

function describe({ goal, obstacle: { pod, text } }: Pending): string {
  return `service ${goal.service}${pod ? ` (pod ${pod.metadata.name})` : ""} ${text}`;
}

function failureOf(pending: Pending): Error {
  const { goal, obstacle } = pending;
  if (obstacle.isOutage) return new Error(describe(pending));
  return new Failure(describe(pending), {
    service: goal.service,
    help: obstacle.help,
    at: ["phases", "launch", "kubernetes"],
  });
}

function overdue(pending: Pending[]): Failure {
  const first = worst(pending.map((each) => ({ ...each.obstacle, each })))?.each as Pending;
  const rest = new Set(pending.map(({ goal }) => goal.service).filter((service) => service !== first.goal.service));
  const also = rest.size > 0 ? ` (also not ready: ${[...rest].join(", ")})` : "";
  return new Failure(`the time is up, and ${describe(first)}${also}`, {
    service: first.goal.service,
    help: "if it only needs longer, raise await_ready.timeout",
    at: ["phases", "await_ready", "timeout"],
  });
}
