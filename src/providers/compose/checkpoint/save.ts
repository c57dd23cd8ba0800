import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, messageOf } from "../../../errors.js";
import { deferred } from "../../../host/settle.js";
import { serviceOf } from "../../../platforms/docker/containers/project.js";
import { archivePath, type DataAccess, withData } from "../../../platforms/docker/data/archives.js";
import { type ImageTar, withImageTar } from "../../../platforms/docker/data/image-tar.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { CheckpointHooks, StartOrder } from "../launch-order.js";
import { buildDigests } from "./builds.js";
import { checkSaved } from "./checks.js";
import { whileStopped } from "./clean-stop.js";
import { saveDumps, saveLogs } from "./dumps-and-logs.js";
import { exclude, NotSaved } from "./exclusions.js";
import { digestOfFiles } from "./file-servers.js";
import type { PlannedLaunch } from "./key.js";
import { type Miss, report } from "./lookup.js";
import { OneShotTracker } from "./one-shot-tracker.js";
import { overlayImage, unpackAhead } from "./overlay.js";
import { makePlaces } from "./places.js";
import { SavedPlaces } from "./saved-places.js";
import { wipe } from "./stack.js";
import { commit, type Description } from "./store.js";
import { type StackState, scanStores } from "./store-scan.js";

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
  private places: SavedPlaces | undefined;
  private stopped: Container[] = [];
  /** The services that would have started by now, but for the checkpoint. */
  private readonly heldBack = new Set<string>();
  /** Resolves to the checkpoint once its files are complete. */
  private packing: Promise<Description> | undefined;
  private isReady = false;
  /** Each resolves to the function that hands its volume over to the checkpoint. */
  private unpacking: Promise<() => void>[] = [];

  constructor(
    private readonly planned: PlannedLaunch,
    private readonly miss: Miss,
    private readonly options: { patienceMs: number; keep?: boolean },
  ) {
    this.folder = join(planned.context.place.scratch, "checkpoint");
    this.stalled.promise.catch(() => {});
  }

  async beforeCreate(): Promise<void> {}

  async hold(service: string, containers: Container[]): Promise<void> {
    const { oneShots, servers } = this.miss.savePoint;
    if (oneShots.includes(service) || servers.includes(service)) {
      const needs = Object.entries(this.planned.isolated.model.services[service]?.depends_on ?? {});
      const ended = needs.filter(([, { condition }]) => condition === "service_completed_successfully");
      const hasBind = containers.some(({ Mounts }) => Mounts.some(({ Type }) => Type === "bind"));
      // The binds must be noted before anything can change them.
      if (servers.includes(service) && ended.length === 0 && !hasBind) return;
      await this.noted.promise;
      return this.tracker?.clear(
        service,
        ended.map(([name]) => name),
      );
    }
    // A one-shot may wait for this service without saying so.
    this.heldBack.add(service);
    const { patienceMs } = this.options;
    const giveUp = (): void => {
      const why = `was still at work when ${service} had waited ${Math.round(patienceMs / 1000)} s for it`;
      this.stalled.reject(NotSaved.because([...(this.tracker?.unfinished ?? [])], why));
    };
    this.stallTimer ??= setTimeout(giveUp, patienceMs).unref();
    return this.passed.promise;
  }

  async run(order: StartOrder): Promise<void> {
    try {
      await this.saveWhenDue(order);
    } catch (error) {
      if (this.stopped.length > 0 || this.mayHaveLackedService(error)) throw error;
      await this.discard();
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
      await this.discard();
      return false;
    }
  }

  /** A database that does not come back is no fault of the stack's, which never asked for a restart. */
  async startOver(error: unknown): Promise<boolean> {
    await Promise.allSettled([this.packing, ...this.unpacking]);
    const { context } = this.planned;
    const { places } = this;
    if (context.signal.aborted || places === undefined) return false;
    if (this.mayHaveLackedService(error)) {
      const reason = `${messageOf(error)} while ${[...this.heldBack].join(", ")} waited for the checkpoint`;
      const note = `${reason}. In case a depends_on is missing, the launch starts over without one`;
      report(context, this.miss, { status: "unused", reason: `none was saved, since ${reason}` }, note);
      // Where its work cannot be undone, the one-shot's failure stands.
      const undoing = places.add(places.mounted.own, this.folder).then(() => wipe(this.planned, places.added));
      return undoing.then(
        () => true,
        () => false,
      );
    }
    if (this.isOneShots(error) || this.stopped.length === 0) {
      if (error instanceof Failure) this.giveUp(error);
      return false;
    }
    const named = error instanceof Failure ? error.blame.service : undefined;
    const services = named ? [named] : this.stopped.map(serviceOf);
    const why = `did not stop and start again cleanly: ${messageOf(error)}`;
    this.giveUp(NotSaved.because(services, why));
    await wipe(this.planned, places.added);
    return true;
  }

  /** What a one-shot wrote to a shared place cannot be undone, so that one does not run twice. */
  private mayHaveLackedService(error: unknown): boolean {
    return this.isOneShots(error) && this.heldBack.size > 0 && this.places?.mounted.shared.length === 0;
  }

  private isOneShots(error: unknown): boolean {
    return error instanceof Failure && this.miss.savePoint.oneShots.includes(error.blame.service ?? "");
  }

  private async saveWhenDue(order: StartOrder): Promise<void> {
    const { context, isolated } = this.planned;
    const { savePoint } = this.miss;
    const beforeSave = await Promise.all(
      [...savePoint.oneShots, ...savePoint.servers].map((name) => order.created(name)),
    );
    const places = new SavedPlaces(this.planned, await makePlaces(context, beforeSave.flat()));
    this.places = places;
    const hasIpv6 = Object.values(isolated.model.networks ?? {}).some(({ enable_ipv6 }) => enable_ipv6);
    const tracker = new OneShotTracker(order, savePoint, { hasIpv6, awaitsExitCodes: this.options.keep === true });
    this.tracker = tracker;
    this.noted.resolve();

    const reaching = Promise.race([tracker.reached(), this.stalled.promise]);
    // Made any sooner, the helpers' containers would slow the servers' starts.
    await Promise.race([reaching, Promise.all(savePoint.servers.map((name) => order.started(name)))]);
    const saveBy = async (data: DataAccess, tar: ImageTar): Promise<void> => {
      tar.prepare(places.wholeOf(savePoint.needed));
      const state = { ...(await reaching), savePoint, watch: order.readiness.watch, places, data };
      await this.save(order, state, tar);
      await state.succeeded;
      this.passed.resolve();
    };
    await withData(context, places.whole, (data) => withImageTar(context, this.folder, (tar) => saveBy(data, tar)));
  }

  private async save(order: StartOrder, state: StackState, tar: ImageTar): Promise<void> {
    const { context } = this.planned;
    const { savePoint, places, data } = state;
    const { waits } = order.readiness;
    const found = await waits.uncounted(() => scanStores(state));
    if (Object.keys(found.exclusions).length > 0) {
      // Later runs must learn nothing from a launch that failed.
      await state.succeeded;
      throw new NotSaved(found.exclusions);
    }
    const stores = [...found.databases, ...found.flushed.map(({ container }) => container)];
    const writers = [...new Set([...savePoint.oneShots, ...stores.map(serviceOf)])];
    const chosen = places.mounted.own.filter((place) => place.writers.some((it) => writers.includes(it)));
    const dumps = await waits.uncounted(async () => {
      await places.add(chosen, this.folder);
      return saveDumps(state.watch, found, this.folder);
    });

    const describe = async (): Promise<Description> => {
      const { key, hadSecrets } = this.miss;
      return {
        ...{ key, hadSecrets, dumps, repo: context.place.repo, savedAt: new Date().toISOString() },
        ran: [...savePoint.oneShots, ...savePoint.servers],
        skipped: savePoint.oneShots,
        databases: [...new Set(stores.map(serviceOf))],
        earlier: found.earlier,
        places: [...places.added.values()],
        builds: await buildDigests(this.planned, savePoint),
        files: await checkSaved(this.planned, this.miss, { folder: this.folder, places: places.added, stores }),
      };
    };
    const copy = async (): Promise<void> => {
      for (const place of places.wholeOf(writers)) await tar.save(place, data);
    };
    tar.prepare(places.wholeOf(found.databases.map(serviceOf)));
    state.watch.signal.throwIfAborted();
    this.stopped = found.databases;
    await whileStopped(order.readiness, found, async () => {
      const copying = Promise.all([
        copy(),
        state.succeeded.then(() => saveLogs(order, savePoint.oneShots, this.folder)),
      ]);
      this.packing = copying.then(describe);
      this.packing.catch(() => {});
      // The databases start again, whatever became of the copy.
      await copying.catch(() => this.discard());
    });
    // Unlike a database's image, a start script may not expect to find data.
    for (const server of found.fileServers) {
      if (server.digest !== (await digestOfFiles(data, server)))
        throw new Failure("it changed its files as it started", { service: serviceOf(server.container) });
    }
    this.stopped = [];
    this.packing?.then((description) => this.unpackIfSlow(description, order.readiness.watch.signal)).catch(() => {});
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

  /** It may have filled the disk. */
  private discard(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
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
