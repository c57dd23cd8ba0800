import { ComposeCli } from "../compose-cli.js";
import type { Container } from "../container-types.js";
import { unlessMissing } from "../errors.js";
import type { CallOptions, EngineRequest, Transport } from "../transport.js";
import { ask } from "./answers.js";
import { PodmanEvents } from "./events.js";
import { type Layer, readLayer, unpackedSince } from "./layer.js";
import { LIBPOD, sees } from "./libpod.js";

/** How late Podman's own health check may be before it is taken not to come. */
const TIMER_SLACK_MS = 1000;

/**
 * All that sets Podman apart. Its answers and events are made to read as Docker's, so the rest of testenv asks for
 * this only where no translation can help.
 */
export class Podman {
  /** What this version does not tell. */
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
    const removed = request.method === "DELETE" && /^\/containers\/([^/]+)$/.exec(request.path)?.[1];
    if (removed) this.events.expectStop(removed);
    return ask(this.api, this.major, request) as Promise<T>;
  }

  /**
   * Does the slow part of a start ahead of it: the container's mounts, network and first process, which then waits.
   * What fails here fails again in the start, which reports it.
   */
  async prepareStart(id: string, options?: CallOptions): Promise<void> {
    await this.api.plainJson({ method: "POST", path: `${LIBPOD}/containers/${id}/init`, ...options }).catch(() => {});
  }

  /** Lends `use` a Compose that creates containers sooner. */
  async withCompose<T>(cli: ComposeCli, scratch: string, use: (cli: ComposeCli) => Promise<T>): Promise<T> {
    if (!this.api.endpoint.host.startsWith("unix:")) return use(cli);
    const { setting } = cli;
    return (await import("./quick-version.js")).withQuickVersion(this.api, scratch, (DOCKER_HOST) =>
      use(new ComposeCli({ ...setting, env: { ...setting.env, DOCKER_HOST } })),
    );
  }

  /** For `copiedSince`. Undefined once the container is removed. */
  layer(id: string, options?: CallOptions): Promise<Layer | undefined> {
    return unlessMissing(readLayer(this.api, id, undefined, options));
  }

  /** What has been copied into a container since that reading, outside its mounts, or was unpacked by itself. */
  async copiedSince(id: string, earlier: Layer, options?: CallOptions): Promise<string[]> {
    return unpackedSince(earlier, (await unlessMissing(readLayer(this.api, id, earlier, options))) ?? {});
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

  sees(path: string, options?: CallOptions): Promise<boolean> {
    return sees(this.api, path, options);
  }
}
