import type { RunInfo } from "../../../context.js";
import { Failure } from "../../../errors.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { isReady, oldestFirst, statusesOf } from "../../../platforms/kubernetes/pods.js";
import { isJob, mayFail } from "../../crashes.js";
import { AT_KUBERNETES } from "../declaration.js";
import { type Goal, Goals } from "./goals.js";
import type { PodInspector } from "./inside.js";
import { type Inventory, workloadOf } from "./inventory.js";
import { type Obstacle, worst } from "./obstacles.js";
import { routed } from "./routing.js";
import type { NamespaceWatch } from "./watch.js";

/** Changes wake the wait at once. This is for the patience that runs out between them. */
const TICK_MS = 250;
/** A shorter wait is not worth a line of progress. */
const MENTION_AFTER_MS = 2000;
const LONGEST_PULL_MS = 30 * 60_000;
/**
 * How long a hook waits for a stack that gets no further, which may itself be waiting for the hook. That is likely
 * when all that is left crashes or is held by an init container.
 */
const STALL_MS = { likely: 10_000, other: 60_000 };
const DELETION_MS = 60_000;
const NEVER = Number.POSITIVE_INFINITY;

export interface StackParts {
  cluster: Cluster;
  namespace: string;
  inventory: Inventory;
  inspector: PodInspector;
  /** Deletes a pod, and keeps its log. */
  discard(pod: Pod): Promise<void>;
}

type Pending = Obstacle & { goal: Goal };

/** Waits for a namespace's workloads, and gives up as soon as one cannot get there. */
export class Readiness {
  /** The goals without which the launch went on. */
  readonly givenUp = new Set<string>();
  private readonly goals: Goals;
  /** When something last became ready. A crash before then may have been for want of it. */
  private progressAt = 0;
  /** The pods that there were at that time, and how often each had been started. */
  private startsAtProgress = new Map<string, number>();

  constructor(
    private readonly context: RunInfo,
    private readonly parts: StackParts,
    readonly watch: NamespaceWatch,
  ) {
    this.goals = new Goals(context, watch, { ...parts, grows: !parts.cluster.isLocal });
  }

  async ready(timeoutMs: number, addressed: Goals["addressed"]): Promise<void> {
    this.goals.addressed = addressed;
    const goals = this.goals.all();
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      await this.until(goals, deadline - performance.now());
      const [hasEnded] = await Promise.all([this.hasUnreportedEnd(goals), this.routed()]);
      if ((!hasEnded && this.pending(goals).length === 0) || performance.now() > deadline) break;
      await this.watch.changed(TICK_MS);
    }
    for (const service of new Set(goals.filter(({ id }) => !this.givenUp.has(id)).map((goal) => goal.service)))
      this.context.journal.emit("service.ready", `${service} is ready`, { payload: { service } });
  }

  /** Waits for these hooks. */
  finished(ids: string[], timeoutMs: number): Promise<void> {
    return this.until(this.goals.of(ids), timeoutMs);
  }

  /** Gives these workloads a head start. What is wrong with them is reported by `ready`. */
  async whileProgressing(ids: string[], timeoutMs: number): Promise<void> {
    try {
      await this.until(this.goals.of(ids), timeoutMs, { mayStall: true });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
    // The hook may be just what they lacked.
    for (const id of ids) this.givenUp.delete(id);
    await this.routed();
  }

  /** Has a finished hook deleted, and waits until it is gone: a later one may take its name. */
  async remove(id: string, deleteIt: () => Promise<void>): Promise<void> {
    const pods = (): Pod[] => oldestFirst(this.watch.pods.items.filter((pod) => workloadOf(pod) === id));
    for (const pod of pods()) await this.parts.discard(pod);
    await deleteIt();
    const deadline = performance.now() + DELETION_MS;
    while ((pods().length > 0 || this.goals.jobOf(id)) && performance.now() < deadline)
      await this.watch.changed(TICK_MS);
    this.goals.reached.delete(id);
  }

  /** Throws for a workload that has failed for good, or keeps crashing. */
  assertAlive(): void {
    for (const pending of this.pending(this.goals.all())) {
      const { crashes = 0, hopelessAfterMs, isRetried } = pending;
      if ((hopelessAfterMs === 0 || (crashes > 2 && !isRetried)) && !this.isSpared(pending)) throw failureOf(pending);
    }
  }

  private async until(goals: Goal[], timeoutMs: number, { mayStall = false } = {}): Promise<void> {
    const began = performance.now();
    const known = new Map<string, { since: number; isMentioned: boolean }>();
    let [pulledMs, last] = [0, began];
    for (; ; await this.watch.changed(TICK_MS)) {
      const pending = this.pending(goals);
      const now = performance.now();
      this.noteProgress(goals, pending);
      if (pending.length === 0) return;
      if (pending.some(({ isPulling }) => isPulling)) pulledMs = Math.min(pulledMs + now - last, LONGEST_PULL_MS);
      last = now;

      for (const each of pending) {
        const line = `waiting for service ${each.goal.service}, which ${each.text}`;
        const wait = known.get(line) ?? { since: now, isMentioned: false };
        known.set(line, wait);
        if (now - wait.since >= (each.hopelessAfterMs ?? NEVER)) this.giveUp(each);
        if (wait.isMentioned || now - wait.since < MENTION_AFTER_MS) continue;
        wait.isMentioned = true;
        this.context.journal.emit("waiting", line);
      }
      if (pending.every(({ crashes }) => crashes)) await this.judgeCrashes(pending);
      const start = began + pulledMs;
      const stallMs = STALL_MS[pending.every(({ crashes, isInInit }) => crashes || isInInit) ? "likely" : "other"];
      const isStalled = mayStall && now - Math.max(start, this.progressAt) > stallMs;
      if (now - start <= timeoutMs && !isStalled) continue;
      if (!pending.every((each) => this.isSpared(each))) throw overdue(pending);
      for (const each of pending) this.giveUp(each);
    }
  }

  private pending(goals: Goal[]): Pending[] {
    return goals.flatMap((goal) => {
      const obstacle = this.givenUp.has(goal.id) ? undefined : this.goals.obstacle(goal);
      return obstacle ? { ...obstacle, goal } : [];
    });
  }

  private noteProgress(goals: Goal[], pending: Pending[]): void {
    const { reached } = this.goals;
    const isNew = ({ id }: Goal): boolean =>
      !reached.has(id) && !this.givenUp.has(id) && !pending.some(({ goal }) => goal.id === id);
    const fresh = goals.filter(isNew);
    if (fresh.length === 0) return;
    for (const { id } of fresh) reached.add(id);
    this.progressAt = performance.now();
    this.startsAtProgress = new Map(this.watch.pods.items.map((pod) => [pod.metadata.uid, startsOf(pod)]));
  }

  /**
   * All else is ready, so these have nothing more to wait for, and a second crash is final. But a pod that is older
   * than that gets another try. Where a controller will replace it, it is deleted, which spares it a back-off of 10 s or more.
   */
  private async judgeCrashes(pending: Pending[]): Promise<void> {
    const stale: Pod[] = [];
    let hopeless = 0;
    for (const { pod, crashes = 0, isRetried } of pending) {
      if (pod === undefined || crashes < 2 || isRetried) continue;
      const before = this.startsAtProgress.get(pod.metadata.uid);
      if (before !== undefined && pod.metadata.ownerReferences?.some(({ kind }) => kind !== "Job")) stale.push(pod);
      else if (startsOf(pod) > (before ?? 0)) hopeless++;
    }
    if (hopeless === pending.length) for (const each of pending) this.giveUp(each);
    if (stale.length > 0) await this.routed();
    for (const pod of stale) {
      const { name, uid } = pod.metadata;
      this.context.journal.warn(`pod ${name} crashed before the rest of the stack was ready, and was replaced`);
      await this.parts.discard(pod);
      while (this.watch.pods.items.some(({ metadata }) => metadata.uid === uid && !metadata.deletionTimestamp))
        await this.watch.changed(TICK_MS);
    }
  }

  private giveUp(pending: Pending): void {
    if (!this.isSpared(pending)) throw failureOf(pending);
    this.givenUp.add(pending.goal.id);
  }

  /** Its crash is then reported with the tests. */
  private isSpared({ goal: { service, workload }, crashes, endsWell }: Pending): boolean {
    if (!crashes || this.goals.addressed.has(service)) return false;
    const isAwaited = workload?.isHook || isJob(this.context, service);
    return mayFail(this.context, service) || (this.context.outlastsCrashes && !isAwaited && !endsWell);
  }

  /** Whether a container without a probe has ended, of which the kubelet has not told yet. */
  private async hasUnreportedEnd(goals: Goal[]): Promise<boolean> {
    const pods = goals.filter(({ id }) => !this.givenUp.has(id)).flatMap((goal) => this.goals.podsOf(goal));
    const ends = pods
      .filter(isReady)
      .flatMap((pod) =>
        pod.spec.containers
          .filter(({ readinessProbe }) => !readinessProbe)
          .map(({ name }) => this.parts.inspector.hasEnded(pod, name, this.watch.signal)),
      );
    return (await Promise.all(ends)).includes(true);
  }

  private routed(): Promise<void> {
    const { parts, watch, goals } = this;
    return routed({ ...parts, api: parts.cluster.api, watch, open: goals.listening.open }, this.progressAt);
  }
}

function startsOf(pod: Pod): number {
  const started = statusesOf(pod).filter(({ state, lastState }) => !state.waiting || lastState?.terminated);
  return started.reduce((sum, { restartCount }) => sum + restartCount + 1, 0);
}

function describe({ goal, pod, text }: Pending): string {
  return `service ${goal.service}${pod ? ` (pod ${pod.metadata.name})` : ""} ${text}`;
}

function failureOf(pending: Pending): Error {
  const { goal, isOutage, help } = pending;
  if (isOutage) return new Error(describe(pending));
  return new Failure(describe(pending), { service: goal.service, help, at: AT_KUBERNETES });
}

function overdue(pending: Pending[]): Error {
  const first = worst(pending) as Pending;
  if (first.isOutage) return new Error(`the time is up, and ${describe(first)}`);
  const rest = new Set(pending.map(({ goal }) => goal.service).filter((service) => service !== first.goal.service));
  const also = rest.size > 0 ? ` (also not ready: ${[...rest].join(", ")})` : "";
  return new Failure(`the time is up, and ${describe(first)}${also}`, {
    service: first.goal.service,
    help: "if it only needs longer, raise await_ready.timeout",
    at: ["phases", "await_ready", "timeout"],
  });
}
