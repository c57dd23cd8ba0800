import { createWriteStream } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, messageOf } from "../../../errors.js";
import { realPath } from "../../../host/paths.js";
import { deferred } from "../../../host/settle.js";
import { within } from "../../../isolation/paths.js";
import { logsOf } from "../../../platforms/docker/containers/logs.js";
import { serviceOf } from "../../../platforms/docker/containers/project.js";
import { stopInOrder } from "../../../platforms/docker/containers/stopping.js";
import { archivePath, rootOf, withData } from "../../../platforms/docker/data/archives.js";
import { withImageTar } from "../../../platforms/docker/data/image-tar.js";
import type { DataPlace, DataPlaces } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { SIGNAL_CODES } from "../../crashes.js";
import { readCopies } from "../copies-note.js";
import type { CheckpointHooks, StartOrder } from "../launch-order.js";
import { BindChanges } from "./bind-changes.js";
import { buildDigests } from "./builds.js";
import { checkSaved } from "./checks.js";
import { exclude, NotSaved } from "./exclusions.js";
import { digestOfFiles } from "./file-servers.js";
import type { PlannedLaunch } from "./key.js";
import { type Miss, report } from "./lookup.js";
import { OneShotTracker } from "./one-shot-tracker.js";
import { overlayImage, unpackAhead } from "./overlay.js";
import { dumpFile, logFile, makePlaces, plainName } from "./places.js";
import { servesAgain, wipe } from "./stack.js";
import { commit, type Description, type SavedPlace } from "./store.js";
import { type StackState, type StoreScan, scanStores } from "./store-scan.js";

/** A database gets long to write out what it holds. */
const STOP_SECONDS = 60;
const KILLED = 137;
/** A stack that has not got ready this long after the save is slow enough for the data to be unpacked meanwhile. */
const UNPACK_AFTER_MS = 1000;

/** A launch that saves a checkpoint on its way. Whatever keeps it from that, the launch goes on. */
export class Saving implements CheckpointHooks {
  readonly skipped = [];
  private readonly folder: string;
  private readonly noted = deferred();
  private readonly passed = deferred();
  private readonly stalled = deferred<never>();
  private stallTimer: NodeJS.Timeout | undefined;
  private tracker: OneShotTracker | undefined;
  private readonly bound = new Map<DataPlace, BindChanges>();
  private readonly places = new Map<DataPlace, SavedPlace>();
  private stopped: Container[] = [];
  /** The services that would have started by now, but for the checkpoint. */
  private readonly heldBack = new Set<string>();
  private mounted: DataPlaces | undefined;
  /** Resolves to the checkpoint once its files are complete. */
  private packing: Promise<Description> | undefined;
  private isReady = false;
  /** Each resolves to the function that hands its volume over to the checkpoint. */
  private unpacking: Promise<() => void>[] = [];

  constructor(
    private readonly planned: PlannedLaunch,
    private readonly miss: Miss,
    private readonly patienceMs: number,
  ) {
    this.folder = join(planned.context.place.scratch, "checkpoint");
    this.stalled.promise.catch(() => {});
  }

  async beforeCreate(): Promise<void> {}

  async hold(service: string): Promise<void> {
    const { oneShots, servers } = this.miss.savePoint;
    if (oneShots.includes(service) || servers.includes(service)) {
      await this.noted.promise;
      const needs = Object.entries(this.planned.isolated.model.services[service]?.depends_on ?? {});
      const ended = needs.filter(([, { condition }]) => condition === "service_completed_successfully");
      return this.tracker?.clear(
        service,
        ended.map(([name]) => name),
      );
    }
    // A one-shot may wait for this service without saying so.
    this.heldBack.add(service);
    const giveUp = (): void => {
      const why = `was still at work when ${service} had waited ${Math.round(this.patienceMs / 1000)} s for it`;
      this.stalled.reject(
        new NotSaved(Object.fromEntries([...(this.tracker?.unfinished ?? [])].map((name) => [name, why]))),
      );
    };
    this.stallTimer ??= setTimeout(giveUp, this.patienceMs).unref();
    return this.passed.promise;
  }

  async run(order: StartOrder): Promise<void> {
    try {
      await this.saveWhenDue(order);
    } catch (error) {
      if (this.stopped.length > 0 || this.mayHaveLackedService(error)) throw error;
      this.giveUp(error);
    } finally {
      clearTimeout(this.stallTimer);
      this.noted.resolve();
    }
    this.passed.resolve();
  }

  async onReady(isSound: boolean): Promise<void> {
    const { cache } = this.planned.context;
    this.isReady = true;
    const saved = (await this.keep(isSound)) ? this.miss.key : undefined;
    if (cache) await (await import("./cached.js")).keepCached(this.planned, cache, saved);
  }

  private async keep(isSound: boolean): Promise<boolean> {
    const { context, store } = this.planned;
    if (this.packing === undefined) return false;
    try {
      const description = await this.packing;
      if (!isSound) throw new Error("a service failed");
      const unpacked = await Promise.allSettled(this.unpacking);
      await commit(store, this.folder, description);
      for (const outcome of unpacked) if (outcome.status === "fulfilled") outcome.value();
      report(context, this.miss, { status: "saved", reason: this.miss.reason }, "saved a checkpoint for the next run");
      return true;
    } catch (error) {
      this.giveUp(error);
      await rm(this.folder, { recursive: true, force: true });
      return false;
    }
  }

  /** A database that does not come back is no fault of the stack's, which never asked for a restart. */
  async startOver(error: unknown): Promise<boolean> {
    await Promise.allSettled([this.packing, ...this.unpacking]);
    const { context } = this.planned;
    if (context.signal.aborted) return false;
    if (this.mayHaveLackedService(error)) {
      const reason = `${messageOf(error)} while ${[...this.heldBack].join(", ")} waited for the checkpoint`;
      const note = `${reason}. In case a depends_on is missing, the launch starts over without one`;
      report(context, this.miss, { status: "unused", reason: `none was saved, since ${reason}` }, note);
      // Where its work cannot be undone, the one-shot's failure stands.
      const undoing = this.notePlaces(this.mounted?.own ?? []).then(() => wipe(this.planned, this.places));
      return undoing.then(
        () => true,
        () => false,
      );
    }
    if (this.stopped.length === 0) return false;
    const named = error instanceof Failure ? error.blame.service : undefined;
    const services = named ? [named] : this.stopped.map(serviceOf);
    const why = `did not stop and start again cleanly: ${messageOf(error)}`;
    this.giveUp(new NotSaved(Object.fromEntries(services.map((service) => [service, why]))));
    await wipe(this.planned, this.places);
    return true;
  }

  /** What a one-shot wrote to a shared place cannot be undone, so that one does not run twice. */
  private mayHaveLackedService(error: unknown): boolean {
    const isOneShots = error instanceof Failure && this.miss.savePoint.oneShots.includes(error.blame.service ?? "");
    return isOneShots && this.heldBack.size > 0 && this.mounted?.shared.length === 0;
  }

  private async saveWhenDue(order: StartOrder): Promise<void> {
    const { context, isolated } = this.planned;
    const { savePoint } = this.miss;
    const beforeSave = await Promise.all(
      [...savePoint.oneShots, ...savePoint.servers].map((name) => order.created(name)),
    );
    const places = await makePlaces(context, beforeSave.flat());
    this.mounted = places;
    const whole = this.noteBinds(places.own);
    this.noted.resolve();

    const { watch, waits } = order.readiness;
    const hasIpv6 = Object.values(isolated.model.networks ?? {}).some(({ enable_ipv6 }) => enable_ipv6);
    this.tracker = new OneShotTracker(order, savePoint, hasIpv6);
    const { neighbours, callers, startsMs } = this.tracker;
    const reaching = Promise.race([this.tracker.reached(), this.stalled.promise]);
    reaching.catch(() => {});
    await withData(context, whole, async (data) => {
      const state = { savePoint, watch, places, whole, data, neighbours, callers, startsMs, servers: await reaching };
      const { digests, listening } = await waits.uncounted(async () => {
        const found = await scanStores(state);
        if (Object.keys(found.exclusions).length > 0) throw new NotSaved(found.exclusions);
        const before = await Promise.all(
          found.fileServers.map(async (it) => [it, await digestOfFiles(data, it)] as const),
        );
        await this.save(order, state, found);
        return { digests: before, listening: found.listening };
      });
      await Promise.all(this.stopped.map((container) => servesAgain(order.readiness, container, listening)));
      // Unlike a database's image, a start script may not expect to find data.
      for (const [server, digest] of digests) {
        if (digest !== (await digestOfFiles(data, server)))
          throw new Failure("it changed its files as it started", { service: serviceOf(server.container) });
      }
      this.stopped = [];
      this.passed.resolve();
    });
  }

  /** Returns the places that are saved whole, since they hold none of the user's files. */
  private noteBinds(places: DataPlace[]): DataPlace[] {
    const { context, isolated } = this.planned;
    const { binds } = isolated.draft;
    const startsEmpty = ({ source }: DataPlace): boolean =>
      binds.some(({ path }) => path === source) &&
      binds.every(({ path, mode }) => mode === "empty" || !within(path, source));
    for (const place of places.filter((it) => it.type === "bind" && !startsEmpty(it))) {
      const files = new BindChanges(place.source, readCopies(context));
      const isVacant = files.note(isAnother(places, place));
      if (!isVacant || !within(realPath(place.source), realPath(context.place.data))) this.bound.set(place, files);
    }
    return places.filter((place) => !this.bound.has(place));
  }

  /** Of a bind with the user's files, packs what has changed. */
  private async notePlaces(chosen: DataPlace[]): Promise<void> {
    const { model } = this.planned.isolated;
    const keyOfVolume = ({ source }: DataPlace): string | undefined =>
      Object.entries(model.volumes ?? {}).find(([, { name }]) => name === source)?.[0];
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    for (const place of chosen) {
      const changes = await this.bound
        .get(place)
        ?.pack(isAnother(this.mounted?.own ?? [], place), rootOf(place), archivePath(this.folder, place));
      const key = place.type === "volume" ? keyOfVolume(place) : undefined;
      if (changes || !this.bound.has(place))
        this.places.set(place, { name: place.name, changes, volume: key === undefined ? undefined : { key } });
    }
  }

  private async save(order: StartOrder, state: StackState, found: StoreScan): Promise<void> {
    const { savePoint, places, whole, data } = state;
    const stores = [...found.databases, ...found.flushed.map(({ container }) => container)];
    const writers = [...new Set([...savePoint.oneShots, ...stores.map(serviceOf)])];
    const chosen = places.own.filter((place) => place.writers.some((it) => writers.includes(it)));
    await this.notePlaces(chosen);
    const dumps = await this.saveDumpsAndLogs(order, found);

    const copied = chosen.filter((it) => whole.includes(it));
    const servers = found.databases.filter((it) => !found.fileServers.some(({ container }) => container === it));
    const large = copied.filter(({ writers }) => servers.some((it) => writers.includes(serviceOf(it))));
    const trouble = await withImageTar(this.planned.context, large, this.folder, (byImage) => {
      const copy = async (): Promise<void> => {
        for (const place of copied) if (!(await byImage(place))) await data.save([place], this.folder);
      };
      return this.whileStopped(order, found, () => copy().catch((error: unknown) => error));
    });
    const describe = async (): Promise<Description> => {
      if (trouble) throw trouble;
      const { key, hadSecrets } = this.miss;
      return {
        ...{ key, hadSecrets, dumps, repo: this.planned.context.place.repo, savedAt: new Date().toISOString() },
        ran: [...savePoint.oneShots, ...savePoint.servers],
        skipped: savePoint.oneShots,
        databases: [...new Set(stores.map(serviceOf))],
        listening: found.listening,
        places: [...this.places.values()],
        builds: await buildDigests(this.planned, savePoint),
        files: await checkSaved(this.planned, this.miss, { folder: this.folder, places: this.places, stores }),
      };
    };
    this.packing = describe();
    this.packing.then((description) => this.unpackIfSlow(description, order.readiness.watch.signal)).catch(() => {});
  }

  /** Spares the first run that restores it the wait. */
  private async unpackIfSlow(description: Description, signal: AbortSignal): Promise<void> {
    const { context, store } = this.planned;
    const places = description.places.filter(({ volume }) => volume?.overlay);
    const image = places.length > 0 && (await overlayImage(this.planned, description));
    await sleep(UNPACK_AFTER_MS, undefined, { signal, ref: false });
    if (!image || this.isReady) return;
    const checkpoint = { path: join(store, description.key), savedAt: description.savedAt };
    this.unpacking = places.map((place) =>
      unpackAhead({ ...context, signal }, { place, checkpoint, image, archive: archivePath(this.folder, place) }),
    );
    await Promise.allSettled(this.unpacking);
  }

  /** A clean stop has a database write out all that it holds, unlogged tables too, and spares each restore a recovery. */
  private async whileStopped<T>(
    { readiness }: StartOrder,
    { databases, fileServers, listening }: StoreScan,
    work: () => Promise<T>,
  ): Promise<T> {
    const { engine, signal } = readiness.watch;
    this.stopped = databases;
    return readiness.whileStopped(databases, async () => {
      // As a container's first process, such a program may ignore the signal to stop.
      const killed = fileServers.map(({ container }) => container);
      const stopped = databases.filter((it) => !killed.includes(it));
      await stopInOrder(engine, killed, 0);
      await stopInOrder(engine, stopped, STOP_SECONDS);
      for (const container of stopped) {
        const { ExitCode } = (await engine.containers.inspect(container.Id, { signal })).State;
        if (ExitCode === 0 || (ExitCode !== KILLED && SIGNAL_CODES.includes(ExitCode))) continue;
        throw new Failure(`it exited with code ${ExitCode}`, { service: serviceOf(container) });
      }
      const done = await work();
      const inOrder = databases.toSorted((a, b) => Date.parse(a.State.StartedAt) - Date.parse(b.State.StartedAt));
      for (const container of inOrder) {
        await engine.containers.start(container.Id, { signal });
        readiness.watch.outdate(container.Id);
        if (container !== inOrder.at(-1)) await servesAgain(readiness, container, listening);
      }
      return done;
    });
  }

  private async saveDumpsAndLogs(order: StartOrder, { flushed }: StoreScan): Promise<Description["dumps"]> {
    const { engine, signal, project } = order.readiness.watch;
    const write = (from: AsyncIterable<Uint8Array>, name: string): Promise<void> =>
      pipeline(from, createWriteStream(join(this.folder, name), { mode: 0o600 }));
    const dumps: Description["dumps"] = {};
    for (const { container, dump } of flushed) {
      if (dump === undefined) continue;
      const name = plainName(container, project);
      await write(await engine.containers.getArchive(container.Id, dump, { signal }), dumpFile(name));
      dumps[name] = dirname(dump);
    }
    for (const name of this.miss.savePoint.oneShots)
      await write(logsOf(engine, await order.created(name), { signal }), logFile(name));
    return dumps;
  }

  private giveUp(error: unknown): void {
    const { context } = this.planned;
    if (context.signal.aborted) return;
    const reason = `none was saved, since ${messageOf(error)}`;
    report(context, this.miss, { status: "unused", reason });
    // A service that failed is reported as such.
    if (error instanceof Failure || (error as Error).name === "AbortError") return;
    if (error instanceof NotSaved) exclude(this.planned, error.exclusions);
    context.journal.warn(
      `no checkpoint was saved, since ${messageOf(error)}${error instanceof NotSaved ? ". Later runs leave that out" : ""}`,
    );
  }
}

function isAnother(places: DataPlace[], place: DataPlace): (path: string) => boolean {
  const others = new Set(places.filter((it) => it !== place).map(({ source }) => source));
  return (path) => others.has(path);
}
