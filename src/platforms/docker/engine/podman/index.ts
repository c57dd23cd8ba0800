import type { Container } from "../container-types.js";
import { EngineError } from "../errors.js";
import type { CallOptions, EngineRequest, Transport } from "../transport.js";
import { ask } from "./answers.js";
import { PodmanEvents } from "./events.js";
import { LIBPOD, SIGHT_PROBE } from "./libpod.js";

/** How late Podman's own health check may be before it is taken not to come. */
const TIMER_SLACK_MS = 1000;

/**
 * All that sets Podman apart. Its answers and events are made to read as Docker's, so the rest of testenv asks for
 * this only where no translation can help.
 */
export class Podman {
  /** What this version does not tell. None reports files that are copied into a container. */
  readonly hides: { stops: boolean; outOfMemory: boolean };
  /** Its socket serves the classic builder only. buildx would pull a builder, which cannot see Podman's images. */
  readonly buildVariables = { DOCKER_BUILDKIT: "0", COMPOSE_BAKE: "false" };
  readonly events: PodmanEvents;
  private readonly major: number;
  /** By container, its last health check and when we first saw that. */
  private readonly checks = new Map<string, { last: string; seenAt: number }>();

  constructor(
    private readonly api: Transport,
    version: string,
  ) {
    this.major = Number.parseInt(version, 10);
    this.hides = { stops: this.major < 5, outOfMemory: this.major < 5 };
    this.events = new PodmanEvents(api);
  }

  json<T>(request: EngineRequest): Promise<T> {
    return ask(this.api, this.major, request) as Promise<T>;
  }

  /** Podman leaves health checks to systemd's timers. Where there are none, whoever waits for a verdict has one run. */
  checkIfDue({ Id, State, Config }: Container): void {
    if (State.Status !== "running" || !State.Health) return;
    const last = `${State.StartedAt} ${State.Health.Log?.at(-1)?.Start}`;
    const known = this.checks.get(Id);
    if (known?.last !== last) return void this.checks.set(Id, { last, seenAt: performance.now() });
    if (performance.now() - known.seenAt < (Config.Healthcheck?.Interval || 30e9) / 1e6 + TIMER_SLACK_MS) return;
    known.seenAt = Number.POSITIVE_INFINITY;
    // The verdict comes as an event. A call that fails is made again when the next check is due.
    this.api.plainJson({ path: `${LIBPOD}/containers/${Id}/healthcheck` }).catch(() => this.checks.delete(Id));
  }

  /** Podman would make a bind's missing source. A root folder it only looks for, before it rejects the name. */
  async sees(path: string, options?: CallOptions): Promise<boolean> {
    const json = { name: SIGHT_PROBE, rootfs: path, command: ["none"] };
    return this.api.plainJson({ method: "POST", path: `${LIBPOD}/containers/create`, json, ...options }).then(
      () => true,
      (error) => (error instanceof EngineError ? !error.message.includes("no such file") : Promise.reject(error)),
    );
  }
}
