import type { Readable } from "node:stream";
import { allSettledOrThrow, deferred } from "../../../host/settle.js";
import type { ResetOptions, Restart } from "../../../providers/provider.js";
import { blame } from "../containers/blame.js";
import { isRunning, serviceOf } from "../containers/project.js";
import { archivePath, type DataAccess, withData } from "../data/archives.js";
import { type DataPlace, destinationsOf, holdsUsersFiles } from "../data/places.js";
import { dataAmong, memoryMounts, mountOf, type Written, writtenSince } from "../data/written.js";
import type { Container } from "../engine/container-types.js";
import { BoundFiles, keepCarried } from "./bound-files.js";
import { differenceOf } from "./difference.js";
import { resetSettings } from "./places.js";
import { type Project, RestartList, Restarts } from "./restarts.js";
import { type ResetState, readState, savedFolder, writeState } from "./state.js";

/** By container, the data that it has written since the stack was last clean. Undefined when it cannot tell. */
type Looks = Map<string, Promise<Written[] | undefined>>;

/** One reset of a project: it finds what holds changed data, and restarts that with the data put back. */
export class Reset {
  private readonly saved: ResetState;
  private readonly restarts: Restarts;

  constructor(private readonly project: Project) {
    this.saved = readState(project.context);
    this.restarts = new Restarts(project, this.saved);
  }

  async run({ repeatSteps }: ResetOptions): Promise<Restart[]> {
    const { saved, restarts, project } = this;
    writeState(project.context, { ...saved, isUnfinished: true, syncedAtMs: {} });
    await restarts.lookAtNetworks();
    const due = this.dueUnseen();
    const looks: Looks = new Map(restarts.names.filter((it) => !due.has(it)).map((name) => [name, this.look(name)]));
    for (const look of looks.values()) look.catch(() => {});
    // What has to be filled again must restart in the first round, before its fillers do.
    for (const [name, look] of looks) if (this.fillersOf(name)) await this.addIfWritten(due, name, look);
    const places = await this.changedPlaces(due, looks);
    for (const place of places) this.addUsers(due, place);

    const fillers = [...due.keys()].flatMap((name) => this.fillersOf(name) ?? []);
    for (const name of fillers.flatMap(({ clients }) => clients)) due.add(name, "it may fill a store as it starts");
    const oneShots = [...new Set(fillers.flatMap((it) => it.oneShots))];
    const next = await this.putBack(due, places, oneShots);
    for (const [name, look] of looks)
      if (!restarts.done.has(name) && !next.has(name)) await this.addIfWritten(next, name, look);
    await restarts.mend(next);

    const repeatsSteps = [...restarts.done.keys()].some((name) => this.fillersOf(name)?.steps);
    if (repeatsSteps) await repeatSteps();
    if (repeatsSteps || oneShots.length > 0) {
      // What filled the memory again may have written a second time to the data on disk.
      const stores = new RestartList([...due].filter(([name]) => restarts.isStore(name) && !this.fillersOf(name)));
      const onDisk = saved.places.filter((place) => !this.usersOf(place).some((name) => this.fillersOf(name)));
      await restarts.lookAtNetworks();
      await restarts.mend(await this.putBack(stores, onDisk));
    }
    await this.assertKeptAreUp();
    for (const [name, network] of restarts.networks) restarts.savedOf(name).received = network?.received;
    writeState(project.context, { ...saved, isUnfinished: false, cleanAtMs: project.now() });
    return [...restarts.done].map(([name, why]) => ({ service: serviceOf(restarts.named(name)), why }));
  }

  private async addIfWritten(due: RestartList, name: string, look: Promise<Written[] | undefined>): Promise<void> {
    const written = await look;
    const first = written?.find(({ isFolder }) => !isFolder) ?? written?.[0];
    if (first) due.add(name, `it wrote ${first.path}`);
    else if (written === undefined && (await this.restarts.hasGrown(name))) due.add(name, "it wrote to its own files");
  }

  private addUsers(due: RestartList, place: DataPlace): void {
    for (const name of this.usersOf(place)) due.add(name, `${place.name} had changed`);
  }

  private async assertKeptAreUp(): Promise<void> {
    const { keep } = resetSettings(this.project.context);
    for (const kept of this.project.containers.filter((it) => isRunning(it) && keep.includes(serviceOf(it)))) {
      if (!isRunning(await this.restarts.engine.containers.inspect(kept.Id)))
        throw blame(kept, "exited meanwhile; take it out of launch.reset.keep, so that it is started again");
    }
  }

  /** Those that have to restart, whatever their files show. */
  private dueUnseen(): RestartList {
    const { restarts, saved } = this;
    const { restart } = resetSettings(this.project.context);
    const due = new RestartList();
    for (const name of restarts.names) {
      const [container, { received, isShared }] = [restarts.named(name), restarts.savedOf(name)];
      const isUntouched = received !== undefined && received === restarts.networks.get(name)?.received;
      if (saved.isUnfinished) due.add(name, "the last reset did not finish");
      if (!isRunning(container)) due.add(name, "it was not running");
      if (restart.includes(serviceOf(container))) due.add(name, "launch.reset.restart names it");
      if (restarts.isStore(name) && !isUntouched && !isShared) due.add(name, "");
    }
    return due;
  }

  private async look(name: string): Promise<Written[] | undefined> {
    const container = this.restarts.named(name);
    const places = this.saved.places.flatMap((place) => destinationsOf(container, place));
    const roots = ["/", ...places, ...memoryMounts(container)];
    const times = { sinceMs: this.saved.cleanAtMs, nowMs: this.project.now() };
    const written = await writtenSince(this.restarts.engine, container, roots, times);
    const volumes = this.saved.places.flatMap((it) => (it.type === "volume" ? destinationsOf(container, it) : []));
    return written && dataAmong(written, volumes).filter(({ path }) => roots.includes(mountOf(container, path) ?? "/"));
  }

  /** Waits only for the looks of those that mount a place. One that nobody can vouch for counts as changed. */
  private async changedPlaces(due: RestartList, looks: Looks): Promise<DataPlace[]> {
    const { places } = this.saved;
    const hasChanged = async (place: DataPlace): Promise<boolean> => {
      const users = this.usersOf(place);
      if (users.length === 0 || users.some((name) => due.has(name))) return true;
      const verdicts = users.map(async (name) => {
        const container = this.restarts.named(name);
        const mounts = destinationsOf(container, place, places);
        return (await looks.get(name))?.some(({ path }) => mounts.includes(mountOf(container, path) ?? "")) ?? true;
      });
      return (await Promise.all(verdicts)).includes(true);
    };
    const verdicts = await Promise.all(places.map(hasChanged));
    return places.filter((_, index) => verdicts[index]);
  }

  /** Resolves to the containers that this has broken. */
  private async putBack(wanted: RestartList, places: DataPlace[], oneShots: string[] = []): Promise<RestartList> {
    const { restarts, project } = this;
    const due = new RestartList(wanted);
    for (const place of places) this.addUsers(due, place);
    if (places.length === 0) return restarts.round(due, { oneShots });

    const differences = new Map<DataPlace, Readable | undefined>();
    const stop = async (container: Container): Promise<void> => {
      for (const place of places) {
        const difference = await this.differenceOf(container, place);
        if (difference) differences.set(place, difference);
      }
      await restarts.engine.containers.stop(container.Id, 0);
    };
    // The helper is made while the containers stop, and removed while they start.
    const [stopped, restored] = [deferred(), deferred()];
    for (const { promise } of [stopped, restored]) promise.catch(() => {});
    const restoring = withData(project.context, places, async (data) => {
      await stopped.promise;
      await allSettledOrThrow(places.map((place) => this.restore(data, place, differences.get(place))));
      restored.resolve();
    });
    restoring.catch(restored.reject);
    const meanwhile = (): Promise<void> => {
      stopped.resolve();
      return restored.promise;
    };
    const round = restarts.round(due, { stop, meanwhile, oneShots });
    round.catch(stopped.reject);
    await allSettledOrThrow([round, restoring]);
    return round;
  }

  /** Only for a place that one container alone has had since it was last put back. */
  private async differenceOf(container: Container, place: DataPlace): Promise<Readable | undefined> {
    const { context } = this.project;
    const [folder, other] = destinationsOf(container, place, this.saved.places);
    const sinceMs = this.saved.syncedAtMs[place.name];
    const isAlone = place.type === "volume" && this.usersOf(place).length === 1 && other === undefined;
    if (folder === undefined || sinceMs === undefined || !isAlone || !isRunning(container)) return undefined;
    return differenceOf(this.restarts.engine, container, {
      folder,
      archive: archivePath(savedFolder(context), place),
      sinceMs,
    });
  }

  private async restore(data: DataAccess, place: DataPlace, difference: Readable | undefined): Promise<void> {
    const { context, now } = this.project;
    const { places, syncedAtMs } = this.saved;
    if (holdsUsersFiles(context, place)) return new BoundFiles(context, place, places).restore(data);
    await (difference ? data.unpack(place, difference) : data.restore([place], savedFolder(context)));
    if (place.type === "bind") await keepCarried(context, place, places);
    syncedAtMs[place.name] = now();
  }

  private fillersOf(name: string): ResetState["containers"][string]["filledBy"] {
    return this.restarts.isStore(name) ? this.restarts.savedOf(name).filledBy : undefined;
  }

  private usersOf(place: DataPlace): string[] {
    const { restarts, saved } = this;
    return restarts.names.filter((name) => destinationsOf(restarts.named(name), place, saved.places).length > 0);
  }
}
