import type { RunContext } from "../../../context.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import type { Layout } from "../../../providers/layout.js";
import type { ResetOptions, Restart } from "../../../providers/provider.js";
import { blame } from "../containers/blame.js";
import { completes } from "../containers/conditions.js";
import { isRunning, replicaOf, serviceOf } from "../containers/project.js";
import type { Readiness } from "../containers/readiness.js";
import { dependenciesOf } from "../containers/stopping.js";
import { Waits } from "../containers/waits.js";
import { type DataAccess, withData } from "../data/archives.js";
import type { DataPlace } from "../data/places.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";
import { hasReconnected } from "./clients.js";
import { dataAmong, memoryMounts, mountOf, type Written, writtenSince } from "./files.js";
import { recreate } from "./layer.js";
import { addressesOf, type Network, networkOf } from "./network.js";
import { learnUses, readSaved, type Saved, type SavedContainer, savedFolder, writeSaved } from "./saved.js";
import { destinationsOf, resetSettings } from "./scope.js";
import { comesBack } from "./starting.js";

/** By container name, why it has to restart. */
type Due = Map<string, string>;

export interface ResetSetting {
  context: RunContext;
  layout: Layout;
  readiness: Readiness;
  /** The engine's clock. */
  now(): number;
}

/** One reset of a project: it restarts what holds data, then in further rounds whatever those restarts broke. */
export class Reset {
  private readonly engine: Engine;
  private readonly saved: Saved;
  private readonly waits: Waits;
  /** By name, which outlasts a container's replacement. */
  private readonly containers: Map<string, Container>;
  private networks = new Map<string, Network | undefined>();
  private readonly restarted: Due = new Map();

  constructor(
    private readonly setting: ResetSetting,
    containers: Container[],
  ) {
    this.engine = setting.readiness.watch.engine;
    this.saved = readSaved(setting.context);
    // The stack's own would give up at the first exit, and here some are expected.
    this.waits = new Waits(setting.context, this.engine);
    this.containers = new Map(containers.map((it) => [it.Name, it]));
  }

  async run({ timeoutMs, repeatSteps }: ResetOptions): Promise<Restart[]> {
    const { saved, setting } = this;
    await this.lookAtNetworks();
    const due = this.dueUnseen();
    const looks = new Map(this.names.filter((name) => !due.has(name)).map((name) => [name, this.look(name)]));
    for (const look of looks.values()) look.catch(() => {});
    const places = await this.changedPlaces(due, looks);

    const fillers = [...due.keys()].flatMap((name) => (this.isStore(name) && this.savedOf(name).filledBy) || []);
    for (const name of fillers.flatMap(({ clients }) => clients)) note(due, name, "it fills a store as it starts");
    const oneShots = [...new Set(fillers.flatMap((it) => it.oneShots))];
    let next = await this.restart(due, places, timeoutMs, oneShots);
    for (const [name, look] of looks) {
      const written = this.restarted.has(name) ? [] : await look;
      const path =
        written === undefined ? await this.hasGrown(name) : (written.find((it) => !it.isFolder) ?? written[0])?.path;
      if (path) note(next, name, `it wrote to ${path}`);
    }
    while (next.size > 0) next = await this.restart(next, [], timeoutMs);

    const repeatsSteps = fillers.some(({ steps }) => steps);
    if (repeatsSteps) await repeatSteps();
    if (repeatsSteps || oneShots.length > 0) {
      // What filled the memory again has also written a second time to the data on disk.
      const isFilled = (name: string): boolean => this.isStore(name) && this.savedOf(name).filledBy !== undefined;
      const onDisk = saved.places.filter((place) => !this.usersOf(place).some(isFilled));
      next = new Map([...due].filter(([name]) => this.isStore(name) && !isFilled(name)));
      next = await this.restart(next, onDisk, timeoutMs);
      while (next.size > 0) next = await this.restart(next, [], timeoutMs);
    }
    for (const [name, network] of this.networks) this.savedOf(name).received = network?.received;
    writeSaved(setting.context, { ...saved, cleanAtMs: setting.now() });
    return [...this.restarted].map(([name, why]) => ({ service: serviceOf(this.named(name)), why }));
  }

  /** Those that ran once the stack was ready. */
  private get names(): string[] {
    return Object.keys(this.saved.containers);
  }

  /** Those that have to restart, whatever their files show. */
  private dueUnseen(): Due {
    const { restart } = resetSettings(this.setting.context);
    const due: Due = new Map();
    for (const name of this.names) {
      const { received, isShared } = this.savedOf(name);
      const isUntouched = received !== undefined && received === this.networks.get(name)?.received;
      if (!isRunning(this.named(name))) note(due, name, "it had stopped");
      if (restart.includes(serviceOf(this.named(name)))) note(due, name, "launch.reset.restart names it");
      if (this.isStore(name) && !isUntouched && !isShared) note(due, name, "");
    }
    return due;
  }

  /** The data that it has written since the stack was last clean. Undefined when it cannot tell. */
  private async look(name: string): Promise<Written[] | undefined> {
    const container = this.named(name);
    const places = this.saved.places.flatMap((place) => destinationsOf(container, place));
    const roots = ["/", ...places, ...memoryMounts(container)];
    const times = { sinceMs: this.saved.cleanAtMs, nowMs: this.setting.now() };
    const written = await writtenSince(this.engine, container, roots, times);
    return written && dataAmong(written).filter(({ path }) => roots.includes(mountOf(container, path) ?? "/"));
  }

  /** Waits only for the looks of those that mount a place. One that nobody can vouch for counts as changed. */
  private async changedPlaces(due: Due, looks: Map<string, Promise<Written[] | undefined>>): Promise<DataPlace[]> {
    const changed: DataPlace[] = [];
    for (const place of this.saved.places) {
      const users = this.usersOf(place);
      const witnesses = users.filter((name) => looks.has(name));
      let hasChanged = witnesses.length === 0 || users.some((name) => due.has(name));
      for (const name of hasChanged ? [] : witnesses) {
        const container = this.named(name);
        const mounts = destinationsOf(container, place);
        const written = await looks.get(name);
        hasChanged ||= written?.some(({ path }) => mounts.includes(mountOf(container, path) ?? "")) ?? true;
      }
      if (hasChanged) changed.push(place);
    }
    return changed;
  }

  /** One round. Resolves to those that it has broken. */
  private async restart(wanted: Due, places: DataPlace[], timeoutMs: number, oneShots: string[] = []): Promise<Due> {
    const { context } = this.setting;
    const due = new Map(wanted);
    for (const place of places) for (const name of this.usersOf(place)) note(due, name, `it has ${place.name}`);
    for (const name of due.keys())
      for (const other of this.joinersOf(name)) note(due, other, "its network is another's");
    if (due.size + places.length === 0) return due;

    const before = { containers: new Map(this.containers), networks: this.networks };
    const stopping = allSettledOrThrow(
      [...due.keys()].map((name) => this.engine.containers.stop(this.named(name).Id, 0)),
    );
    const putBack = async (data?: DataAccess): Promise<Due> => {
      await stopping;
      await allSettledOrThrow([
        this.restoreLayers([...due.keys()]),
        data?.restore(places, savedFolder(context)) ?? stopping,
      ]);
      await this.waits.within(timeoutMs, this.start([...due.keys()], oneShots));
      for (const [name, why] of due) note(this.restarted, name, why);
      return this.brokenBy(due, before);
    };
    const working = places.length > 0 ? withData(context, places, putBack) : putBack();
    await allSettledOrThrow([working, stopping]);
    return working;
  }

  private async restoreLayers(names: string[]): Promise<void> {
    const replaced = new Map<string, string>();
    const joiners = names.flatMap((name) => this.joinersOf(name));
    const restore = async (name: string): Promise<void> => {
      const old = this.named(name);
      const isOrphaned = joinedBy(old).some((id) => replaced.has(id));
      if (!isOrphaned && !this.savedOf(name).layer.holdsData && !(await this.hasGrown(name))) return;
      const id = await recreate(this.setting.context, old, replaced);
      this.containers.set(name, await this.engine.containers.inspect(id));
    };
    await allSettledOrThrow(names.filter((name) => !joiners.includes(name)).map(restore));
    await allSettledOrThrow(names.filter((name) => joiners.includes(name)).map(restore));
  }

  private async hasGrown(name: string): Promise<string | undefined> {
    const bytes = await this.engine.containers.layerBytes(this.named(name).Id);
    return bytes === this.savedOf(name).layer.bytes ? undefined : "its own files";
  }

  /**
   * Stores first, then as at the launch. The engine hands out the lowest free address, so starting them one by one and
   * in that order most often gives each its old one.
   */
  private async start(names: string[], oneShots: string[]): Promise<void> {
    const { readiness, layout } = this.setting;
    const { watch } = readiness;
    const isFirst = (name: string): boolean => !oneShots.includes(name) && this.isStore(name);
    const rank = (name: string): string =>
      isFirst(name) && this.networks.get(name)?.addresses[0]
        ? `0 ${this.networks.get(name)?.addresses[0]}`
        : `1 ${Date.parse(this.saved.containers[name]?.startedAt ?? this.named(name).State.StartedAt)}`;
    const order = [...names, ...oneShots].sort((a, b) => rank(a).localeCompare(rank(b), "en", { numeric: true }));
    const back = new Map<string, Promise<void>>();
    for (const name of order) {
      const container = this.named(name);
      const isOneShot = oneShots.includes(name);
      const needed = [...back].filter(([other]) => isOneShot || oneShots.includes(other) || this.needs(name, other));
      await Promise.all(needed.map(([, ready]) => ready));
      await this.engine.containers.start(container.Id, { signal: watch.signal }).catch((error: unknown) => {
        throw error instanceof EngineError ? blame(container, `could not start: ${error.message}`) : error;
      });
      readiness.forget(container.Id);
      const started = (await watch.current(container.Id)) ?? container;
      const published = replicaOf(container) === 1 ? (layout.services[serviceOf(container)]?.ports ?? []) : [];
      const ready = this.waits.track(started, isOneShot ? "finish" : "come back", () =>
        isOneShot ? completes(watch, started) : comesBack(readiness, started, this.savedOf(name), published),
      );
      ready.catch(() => {});
      back.set(name, ready);
    }
    await Promise.all(back.values());
  }

  private async brokenBy(
    restarted: Due,
    before: { containers: Map<string, Container>; networks: Map<string, Network | undefined> },
  ): Promise<Due> {
    const { context, readiness } = this.setting;
    const mayCheck = context.loaded.manifest.phases.await_ready?.earlyChecks ?? true;
    const inspect = async (name: string): Promise<unknown> =>
      this.containers.set(name, await this.engine.containers.inspect(this.named(name).Id));
    await Promise.all(this.names.map(inspect));
    const oldAddresses = (name: string): string[] =>
      before.networks.get(name)?.addresses ?? addressesOf(before.containers.get(name) ?? this.named(name));
    const moved = [...restarted.keys()].filter(
      (name) => String(oldAddresses(name)) !== String(addressesOf(this.named(name))),
    );
    const servers = [...restarted.keys()].flatMap(oldAddresses);
    const broken: Due = new Map();
    const judge = async (name: string): Promise<void> => {
      const container = this.named(name);
      const network = before.networks.get(name);
      const mover = moved.find((other) => this.needs(name, other));
      if (!isRunning(container) || container.State.StartedAt !== before.containers.get(name)?.State.StartedAt)
        note(broken, name, "it exited");
      else if (mover) note(broken, name, `${serviceOf(this.named(mover))} has another address`);
      else if (network && !(await hasReconnected(readiness.watch, container, { before: network, servers, mayCheck })))
        note(broken, name, "it did not connect again");
    };
    await Promise.all(this.names.filter((name) => !restarted.has(name)).map(judge));
    await this.lookAtNetworks();
    return broken;
  }

  private async lookAtNetworks(): Promise<void> {
    const looks = this.names.map(async (name) => [name, await networkOf(this.engine, this.named(name))] as const);
    this.networks = new Map(await Promise.all(looks));
    learnUses(this.saved, this.networks);
  }

  private isStore(name: string): boolean {
    return this.savedOf(name).uses.length === 0;
  }

  private needs(name: string, other: string): boolean {
    const [container, { Id }] = [this.named(name), this.named(other)];
    return (
      this.saved.containers[name]?.uses.includes(other) ||
      dependenciesOf(container).includes(serviceOf(this.named(other))) ||
      joinedBy(container).includes(Id)
    );
  }

  private usersOf({ services }: DataPlace): string[] {
    return this.names.filter((name) => services.includes(serviceOf(this.named(name))));
  }

  private joinersOf(name: string): string[] {
    return this.names.filter((other) => joinedBy(this.named(other)).includes(this.named(name).Id));
  }

  private named(name: string): Container {
    const container = this.containers.get(name);
    if (container === undefined) throw new Error(`the container ${name.slice(1)} has been removed`);
    return container;
  }

  private savedOf(name: string): SavedContainer {
    return this.saved.containers[name] as SavedContainer;
  }
}

/** The first reason stands. */
function note(due: Due, name: string, why: string): void {
  if (!due.has(name)) due.set(name, why);
}

/** The ids of the containers whose namespaces it is in. */
function joinedBy({ HostConfig: { NetworkMode, PidMode, IpcMode } }: Container): string[] {
  return [NetworkMode, PidMode, IpcMode].flatMap((mode) => /^container:(.*)/.exec(mode)?.[1] ?? []);
}
