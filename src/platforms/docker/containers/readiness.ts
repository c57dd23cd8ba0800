import type { RunInfo } from "../../../context.js";
import { Failure } from "../../../errors.js";
import { isJob, mayFail } from "../../../providers/crashes.js";
import type { PublishedPort } from "../../../providers/layout.js";
import type { Container } from "../engine/container-types.js";
import { answers } from "./answering.js";
import { blame, blameExit, ExitFailure, nameOf } from "./blame.js";
import { completes, hasHealthCheck, healthAllowanceMs, turnsHealthy } from "./conditions.js";
import { hasEnded, isRunning, serviceOf } from "./project.js";
import { settles } from "./settling.js";
import { hasTrait } from "./traits.js";
import { Waits } from "./waits.js";
import type { Watch } from "./watch.js";

/** What one stack's containers are awaited for, from the first start to the last port. */
export class Readiness {
  readonly waits: Waits;
  /** The services without which the launch went on. */
  readonly givenUp = new Set<string>();
  private readonly health = new Map<string, Promise<"healthy" | "exited">>();
  private readonly passed = new Set<string>();
  private readonly stoppedOnPurpose = new Set<string>();
  private readonly said = new Set<string>();

  constructor(
    private readonly context: RunInfo,
    readonly watch: Watch,
  ) {
    this.waits = new Waits(context, watch.engine);
    watch.onDeath = (id) => void this.assertAlive(id).catch((error) => this.waits.fail(error));
  }

  /** Throws when the container has ended badly, unless the stack can do without it. */
  async assertAlive(id: string): Promise<void> {
    if (this.stoppedOnPurpose.has(id)) return;
    const container = await this.watch.current(id);
    if (!container || !hasEnded(container) || container.State.ExitCode === 0) return;
    const failure = blameExit(this.watch, container);
    if (!this.canDoWithout(container, failure)) throw failure;
  }

  /** Whether the launch goes on after this failure of a container, should nothing wait for it. */
  canDoWithout(container: Container, error: unknown): boolean {
    const isSpared = this.context.outlastsCrashes || mayFail(this.context, serviceOf(container));
    return hasTrait(container, "optional") || (isSpared && error instanceof ExitFailure);
  }

  /** Each container is checked once, however many wait for it. */
  healthy(container: Container): Promise<"healthy" | "exited"> {
    let verdict = this.health.get(container.Id);
    if (!verdict) {
      const early = this.context.loaded.manifest.phases.await_ready?.earlyChecks ?? true;
      this.waits.allow(healthAllowanceMs(container));
      verdict = this.waits.track(container, "pass its health check", async () => {
        const outcome = await turnsHealthy(this.watch, container, { early });
        this.passed.add(container.Id);
        return outcome;
      });
      this.health.set(container.Id, verdict);
    }
    return verdict;
  }

  /** For a container that has been started over: what was known of its last life no longer holds. */
  forget(id: string): void {
    this.health.delete(id);
    this.passed.delete(id);
    this.watch.outdate(id);
  }

  /** While `work` stops these containers and starts them again, an end is no failure. Their health is checked anew. */
  async whileStopped<T>(containers: Container[], work: () => Promise<T>): Promise<T> {
    for (const { Id } of containers) {
      this.stoppedOnPurpose.add(Id);
      this.forget(Id);
    }
    try {
      return await work();
    } finally {
      for (const { Id } of containers) this.stoppedOnPurpose.delete(Id);
    }
  }

  /** True before the engine knows it, when its check passed early. */
  hasPassed(id: string): boolean {
    return this.passed.has(id);
  }

  completed(container: Container): Promise<void> {
    return this.waits.track(container, "finish", () => completes(this.watch, container));
  }

  /** Resolves when all of a service's replicas are ready. `ports` are the first one's. One that `serves` is expected to listen. */
  async service(containers: Container[], ports: PublishedPort[], serves = false): Promise<void> {
    const [first] = containers;
    if (!first) return;
    try {
      await Promise.all(
        containers.map((container) => this.container(container, container === first ? ports : [], serves)),
      );
      this.announce(serviceOf(first));
    } catch (error) {
      if (!this.canDoWithout(first, error) || ports.length > 0) throw error;
      this.givenUp.add(serviceOf(first));
      // Any other crash is reported with the tests.
      if (hasTrait(first, "optional")) this.excuse(error);
    }
  }

  /** For a container that was ready, and may have crashed while the others were awaited. */
  async recovered(known: Container): Promise<void> {
    const container = await this.watch.current(known.Id);
    if (!container?.RestartCount || this.givenUp.has(serviceOf(known))) return;
    if (isRunning(container) && hasHealthCheck(container)) return;
    await this.waits
      .track(container, "stay up", () => settles(this.watch, container))
      .catch((error: unknown) => {
        if (!this.canDoWithout(container, error)) throw error;
        this.givenUp.add(serviceOf(container));
      });
  }

  announce(service: string): void {
    if (this.isNews(service))
      this.context.journal.emit("service.ready", `${service} is ready`, { payload: { service } });
  }

  /** Turns the failure of a service that is not required into a warning. */
  excuse(error: unknown): void {
    if (!(error instanceof Failure)) throw error;
    if (this.isNews(error.message))
      this.context.journal.warn(`${error.message}; it is not required, so the run goes on`);
  }

  /** What `depends_on` asks of a container that has started. */
  async condition(container: Container, condition: string, dependant: string): Promise<void> {
    if (condition === "service_completed_successfully") return this.completed(container);
    if (condition !== "service_healthy") return;
    const need = `, and ${dependant} needs it healthy`;
    if (!hasHealthCheck(container)) {
      throw blame(container, `has no health check${need}`, "add a healthcheck, or use the condition service_started");
    }
    if ((await this.healthy(container)) === "exited") throw blame(container, `exited with code 0${need}`);
  }

  private async container(container: Container, ports: PublishedPort[], serves: boolean): Promise<void> {
    if (hasTrait(container, "completes") || isJob(this.context, serviceOf(container))) return this.completed(container);
    if (hasHealthCheck(container)) await this.healthy(container);
    else if (ports.length === 0) await this.settled(container, serves);
    for (const port of ports) {
      await this.waits.track(container, `answer on port ${port.containerPort}`, (report) =>
        answers(this.watch, container, port, report),
      );
    }
  }

  private async settled(container: Container, serves: boolean): Promise<void> {
    const goal = serves ? "listen" : "finish or stay up";
    if (await this.waits.track(container, goal, () => settles(this.watch, container, serves))) return;
    if (serves) {
      const advice = "A health check would say when it is ready";
      return this.context.journal.warn(`${nameOf(container)} publishes a port and listens on none. ${advice}`);
    }
    const advice =
      "If it is a worker, give it a health check or restart: unless-stopped. " +
      "If tests need it done, name it in await_ready.jobs";
    this.context.journal.warn(`${nameOf(container)} has neither finished nor settled, and the run goes on. ${advice}`);
  }

  private isNews(text: string): boolean {
    return this.said.size < this.said.add(text).size;
  }
}
