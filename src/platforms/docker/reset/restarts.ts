import type { RunContext } from "../../../context.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import type { Layout } from "../../../providers/layout.js";
import { blame } from "../containers/blame.js";
import { completes } from "../containers/conditions.js";
import { addressesOf, type Network, networkOf } from "../containers/network.js";
import { isRunning, joinedBy, replicaOf, serviceOf } from "../containers/project.js";
import type { Readiness } from "../containers/readiness.js";
import { awaitRestarted } from "../containers/returning.js";
import { dependenciesOf, needsOf } from "../containers/stopping.js";
import { Waits } from "../containers/waits.js";
import { memoryMounts } from "../data/written.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";
import { hasReconnected } from "./clients.js";
import { recreate } from "./layer.js";
import { learnUses, type ResetState, type SavedContainer } from "./state.js";

export interface Project {
  context: RunContext;
  layout: Layout;
  readiness: Readiness;
  containers: Container[];
  /** The engine's clock. */
  now(): number;
  /** For each wait. */
  timeoutMs: number;
  /** The ends that this work causes are no crashes. */
  expectingEnds<T>(work: () => Promise<T>): Promise<T>;
}

/** By container name, why it has to restart. The first reason stands. */
export class RestartList extends Map<string, string> {
  add(name: string, why: string): void {
    if (!this.has(name)) this.set(name, why);
  }
}

export interface Round {
  /** Default: it is killed. */
  stop?(container: Container): Promise<void>;
  /** Once all have stopped. */
  meanwhile?(): Promise<void>;
  /** Their layers stay as they are. */
  keepsLayers?: boolean;
  /** To run again, each in its turn. */
  oneShots?: string[];
}

/** Restarts a project's containers in rounds. Each round tells which of the others it has broken. */
export class Restarts {
  readonly engine: Engine;
  readonly done = new RestartList();
  /** As of the last round. */
  networks = new Map<string, Network | undefined>();
  /** By name, which outlasts a container's replacement. */
  private readonly containers: Map<string, Container>;
  /** The stack's own would give up at the first exit, and here some are expected. */
  private readonly waits: Waits;

  constructor(
    private readonly project: Project,
    private readonly saved: ResetState,
  ) {
    this.engine = project.readiness.watch.engine;
    this.waits = new Waits(project.context, this.engine);
    this.containers = new Map(project.containers.map((it) => [it.Name, it]));
  }

  /** Those that ran once the stack was ready. */
  get names(): string[] {
    return Object.keys(this.saved.containers);
  }

  named(name: string): Container {
    const container = this.containers.get(name);
    if (container === undefined) throw new Error(`the container ${name.slice(1)} has been removed`);
    return container;
  }

  savedOf(name: string): SavedContainer {
    return this.saved.containers[name] as SavedContainer;
  }

  isStore(name: string): boolean {
    return this.savedOf(name).uses.length === 0;
  }

  async hasGrown(name: string): Promise<boolean> {
    return (await this.engine.containers.layerBytes(this.named(name).Id)) !== this.savedOf(name).layer.bytes;
  }

  async lookAtNetworks(): Promise<void> {
    const looks = this.names.map(async (name) => [name, await networkOf(this.engine, this.named(name))] as const);
    this.networks = new Map(await Promise.all(looks));
    learnUses(this.saved, this.networks);
  }

  /** Restarts these, and then whatever that breaks. */
  async mend(broken: RestartList): Promise<void> {
    for (let [due, rounds] = [broken, 0]; due.size > 0; rounds++) {
      const services = [...due.keys()].map((name) => serviceOf(this.named(name)));
      if (rounds > this.names.length) throw new Error(`restarts keep breaking ${services.join(", ")}`);
      due = await this.round(due);
    }
  }

  /** Resolves to those that it has broken. */
  async round(wanted: RestartList, { stop, meanwhile, keepsLayers, oneShots = [] }: Round = {}): Promise<RestartList> {
    const due = new RestartList(wanted);
    for (const name of due.keys()) for (const other of this.joinersOf(name)) due.add(other, "its network is another's");
    const names = [...due.keys()];
    const before = new Map(this.containers);
    const kill = ({ Id }: Container): Promise<void> => this.engine.containers.stop(Id, 0);
    await allSettledOrThrow(names.map((name) => (stop ?? kill)(this.named(name))));
    await allSettledOrThrow([this.restoreLayers(keepsLayers ? [] : names), Promise.resolve(meanwhile?.())]);
    await this.waits.within(this.project.timeoutMs, this.start(names, oneShots));
    for (const [name, why] of due) this.done.add(name, why);
    return names.length === 0 ? due : this.brokenBy(names, before);
  }

  private async restoreLayers(names: string[]): Promise<void> {
    const replaced = new Map<string, string>();
    const joiners = names.flatMap((name) => this.joinersOf(name));
    const restore = async (name: string): Promise<void> => {
      const old = this.named(name);
      const isOrphaned = holdersOf(old).some((id) => replaced.has(id));
      // At a second start, a tmpfs takes the mode of the mount point that the first one left.
      const isUsedUp = isOrphaned || memoryMounts(old).length > 0 || this.savedOf(name).layer.holdsData;
      if (!isUsedUp && !(await this.hasGrown(name))) return;
      const id = await recreate(this.project.context, old, replaced);
      this.containers.set(name, await this.engine.containers.inspect(id));
    };
    await allSettledOrThrow(names.filter((name) => !joiners.includes(name)).map(restore));
    await allSettledOrThrow(names.filter((name) => joiners.includes(name)).map(restore));
  }

  /**
   * Stores first, then as at the launch. The engine hands out the lowest free address, so starting them one by one and
   * in that order most often gives each its old one. Each comes with its sidecars, which follow it at once: it is back
   * only when its network has all its ports again.
   */
  private startOrder(names: string[], oneShots: string[]): Map<string, string[]> {
    const isFirst = (name: string): boolean => !oneShots.includes(name) && this.isStore(name);
    const rank = (name: string): string =>
      isFirst(name) && this.networks.get(name)?.addresses[0]
        ? `0 ${this.networks.get(name)?.addresses[0]}`
        : `1 ${Date.parse(this.saved.containers[name]?.startedAt ?? this.named(name).State.StartedAt)}`;
    const ranked = [...names, ...oneShots].sort((a, b) => rank(a).localeCompare(rank(b), "en", { numeric: true }));
    const sidecarsOf = (name: string): string[] =>
      this.joinersOf(name).flatMap((other) => (names.includes(other) ? [other, ...sidecarsOf(other)] : []));
    const sidecars = new Set(ranked.flatMap(sidecarsOf));
    const order = ranked.flatMap((name) => (sidecars.has(name) ? [] : [name, ...sidecarsOf(name)]));
    return new Map(order.map((name) => [name, sidecarsOf(name)]));
  }

  private async start(names: string[], oneShots: string[]): Promise<void> {
    const { readiness, layout } = this.project;
    const { watch } = readiness;
    const order = this.startOrder(names, oneShots);
    const back = new Map<string, Promise<void>>();
    for (const name of order.keys()) {
      const container = this.named(name);
      const isOneShot = oneShots.includes(name);
      const needed = [...back].filter(([other]) => isOneShot || oneShots.includes(other) || this.needs(name, other));
      const waits = needed.map(([other, ready]) =>
        order.get(other)?.includes(name) ? this.healthyIfAsked(name, other) : ready,
      );
      await Promise.all(waits);
      await this.engine.containers.start(container.Id, { signal: watch.signal }).catch((error: unknown) => {
        throw error instanceof EngineError ? blame(container, `could not start: ${error.message}`) : error;
      });
      readiness.forget(container.Id);
      const started = (await watch.current(container.Id)) ?? container;
      const published = replicaOf(container) === 1 ? (layout.services[serviceOf(container)]?.ports ?? []) : [];
      const ready = this.waits.track(started, isOneShot ? "finish" : "come back", (report) =>
        isOneShot
          ? completes(watch, started)
          : awaitRestarted(readiness, started, this.savedOf(name), report, published),
      );
      ready.catch(() => {});
      back.set(name, ready);
    }
    await Promise.all(back.values());
  }

  private async healthyIfAsked(sidecar: string, holder: string): Promise<void> {
    const container = this.named(holder);
    const need = needsOf(this.named(sidecar)).find(({ service }) => service === serviceOf(container));
    if (need?.condition === "service_healthy") await this.project.readiness.healthy(container);
  }

  private async brokenBy(restarted: string[], before: Map<string, Container>): Promise<RestartList> {
    const { context, readiness } = this.project;
    const mayCheck = context.loaded.manifest.phases.await_ready?.earlyChecks ?? true;
    const inspect = async (name: string): Promise<unknown> =>
      this.containers.set(name, await this.engine.containers.inspect(this.named(name).Id));
    await Promise.all(this.names.map(inspect));
    const oldAddresses = (name: string): string[] => addressesOf(before.get(name) ?? this.named(name));
    const moved = restarted.filter((name) => String(oldAddresses(name)) !== String(addressesOf(this.named(name))));
    const servers = restarted.flatMap(oldAddresses);
    const broken = new RestartList();
    const judge = async (name: string): Promise<void> => {
      const [container, network] = [this.named(name), this.networks.get(name)];
      const mover = moved.find((other) => this.needs(name, other));
      if (!isRunning(container) || container.State.StartedAt !== before.get(name)?.State.StartedAt)
        broken.add(name, "it exited");
      else if (mover) broken.add(name, `${serviceOf(this.named(mover))} has another address`);
      else if (network && !(await hasReconnected(readiness.watch, container, { before: network, servers, mayCheck })))
        broken.add(name, "it did not connect again");
    };
    await Promise.all(this.names.filter((name) => !restarted.includes(name)).map(judge));
    await this.lookAtNetworks();
    return broken;
  }

  private needs(name: string, other: string): boolean {
    const [container, { Id }] = [this.named(name), this.named(other)];
    return (
      this.saved.containers[name]?.uses.includes(other) ||
      dependenciesOf(container).includes(serviceOf(this.named(other))) ||
      holdersOf(container).includes(Id)
    );
  }

  private joinersOf(name: string): string[] {
    return this.names.filter((other) => holdersOf(this.named(other)).includes(this.named(name).Id));
  }
}

/** The ids of the containers whose namespaces it is in. */
function holdersOf({ HostConfig: { NetworkMode, PidMode, IpcMode } }: Container): string[] {
  return [NetworkMode, PidMode, IpcMode].flatMap((mode) => joinedBy(mode) ?? []);
}
