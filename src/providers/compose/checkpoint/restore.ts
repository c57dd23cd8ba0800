import { createReadStream } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { Failure, messageOf } from "../../../errors.js";
import { allSettledOrThrow, deferred } from "../../../host/settle.js";
import { COMPOSE_PROJECT } from "../../../isolation/labels.js";
import { literal } from "../../../isolation/model.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { keptPath } from "../../../platforms/docker/containers/logs.js";
import { archivePath, withData } from "../../../platforms/docker/data/archives.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container, Labels } from "../../../platforms/docker/engine/container-types.js";
import { readCopies } from "../copies-note.js";
import type { CheckpointHooks, StartOrder } from "../launch-order.js";
import { BindChanges } from "./bind-changes.js";
import type { PlannedLaunch } from "./key.js";
import { type Hit, report } from "./lookup.js";
import { makeOverlay, overlayImage } from "./overlay.js";
import { dumpFile, logFile, makePlaces, plainName } from "./places.js";
import { serves, servesAgain, wipe } from "./stack.js";
import { discard, type SavedPlace, verify } from "./store.js";

const COMPOSE_VOLUME = "com.docker.compose.volume";

type NamedVolume = DataPlace & { saved: SavedPlace; volume: { Name: string; Labels: Labels } };

/** A launch that starts from a checkpoint, whose files are in `folder`. */
export class Restoring implements CheckpointHooks {
  readonly skipped: string[];
  private readonly filled = deferred();
  private readonly passed = deferred();
  private readonly places = new Map<DataPlace, SavedPlace>();
  /** Resolves when the named volumes are filled. */
  private copying: Promise<void> = Promise.resolve();
  /** Resolves when the helper that filled them is gone. */
  private cleanUp: Promise<unknown> | undefined;
  private isFilled = false;

  /** `willReset`: a reset kills the database, whose recovery would have an overlay copy every file. */
  constructor(
    private readonly planned: PlannedLaunch,
    private readonly hit: Hit,
    private readonly folder: string,
    private readonly willReset: boolean,
  ) {
    this.skipped = hit.savePoint.oneShots;
  }

  /**
   * Named volumes are filled while Compose creates the containers. It may begin once none is empty: the engine would
   * copy an image's files into such a one.
   */
  async beforeCreate(): Promise<void> {
    const { context } = this.planned;
    const engine = await engineOf(context);
    const copied: NamedVolume[] = [];
    const make = async (place: NamedVolume): Promise<void> => {
      if (await this.overlay(place)) return;
      await engine.volumes.create(place.volume);
      copied.push(place);
    };
    await allSettledOrThrow(this.namedVolumes().map(make));
    if (copied.length === 0) return;
    const [begun, done] = [deferred(), deferred()];
    const checks = copied.map((place) => this.verify(archivePath(this.folder, place)));
    const filling = withData(context, copied, async (data) => {
      for (const place of copied) {
        const first = place.saved.volume?.first;
        if (first) await data.blank(place, `/${first}`);
      }
      begun.resolve();
      for (const place of copied) await data.unpack(place, open(archivePath(this.folder, place)));
      done.resolve();
      // To remove the helper now would slow the databases' start.
      await this.passed.promise;
    });
    this.copying = allSettledOrThrow([Promise.race([done.promise, filling]), ...checks]);
    this.copying.catch(() => {});
    this.cleanUp = filling.catch(() => {});
    await Promise.race([begun.promise, filling]);
  }

  async hold(service: string): Promise<void> {
    const { savePoint, checkpoint } = this.hit;
    if (!savePoint.servers.includes(service)) return this.passed.promise;
    const mounts = this.planned.isolated.model.services[service]?.volumes ?? [];
    if (checkpoint.databases.includes(service) || mounts.length > 0) await this.filled.promise;
  }

  async run(order: StartOrder): Promise<void> {
    const { context } = this.planned;
    const { savePoint, checkpoint } = this.hit;
    await order.readiness.waits.uncounted(() => allSettledOrThrow([this.fillTheRest(order), this.copying]));
    this.isFilled = true;
    this.filled.resolve();
    const skips = savePoint.oneShots.length > 0 ? `, and skipped ${savePoint.oneShots.join(", ")}` : "";
    report(context, this.hit, { status: "restored", savedAt: checkpoint.savedAt }, `restored a checkpoint${skips}`);
    // They were up by the time that the one-shots ended, and what follows may count on that without saying so.
    const waits = savePoint.servers.map(async (name) => {
      const isReady = (container: Container): Promise<unknown> =>
        checkpoint.databases.includes(name)
          ? servesAgain(order.readiness, container, checkpoint.earlier)
          : serves(order.readiness, container).catch(() => {});
      await Promise.all((await order.started(name)).map(isReady));
    });
    await Promise.all(waits);
    this.passed.resolve();
  }

  async onReady(): Promise<void> {
    await Promise.all([this.cleanUp, rm(this.folder, { recursive: true, force: true })]);
  }

  /** Whether it is the checkpoint's fault or the stack's, a launch without it tells. */
  async startOver(error: unknown): Promise<boolean> {
    const { context, store, isolated } = this.planned;
    const { key, checkpoint, savePoint } = this.hit;
    // The watch is closed, so no service starts on this.
    this.passed.resolve();
    await this.cleanUp;
    const isSuspect =
      error instanceof Failure ? checkpoint.databases.includes(error.blame.service ?? "") : !this.isFilled;
    if (context.signal.aborted || (this.isFilled && !isSuspect)) return false;
    // A launch that is tried again for another reason must find no half of a restore either.
    for (const name of savePoint.oneShots)
      await rm(keptPath(context.place.scratch, isolated.model.name, name), { force: true });
    await wipe(this.planned, this.places);
    if (!isSuspect) return false;
    const reason = `the checkpoint did not work: ${messageOf(error)}`;
    context.journal.warn(`${reason}. It is discarded, and the launch starts over`);
    report(context, this.hit, { status: "unused", reason });
    await discard(store, key).catch(() => {});
    return true;
  }

  private namedVolumes(): NamedVolume[] {
    const { name: project, volumes = {}, services } = this.planned.isolated.model;
    const { image } = services[this.hit.checkpoint.ran[0] ?? ""] ?? {};
    return this.hit.checkpoint.places.flatMap((saved) => {
      const key = saved.volume?.key;
      const { name: source, labels = {} } = volumes[key ?? ""] ?? {};
      if (key === undefined || source === undefined) return [];
      const own = Object.entries(labels).map(([name, value]) => [name, literal(value)]);
      const Labels = { ...Object.fromEntries(own), [COMPOSE_PROJECT]: project, [COMPOSE_VOLUME]: key };
      return [
        {
          name: saved.name,
          type: "volume",
          source,
          image,
          services: [],
          writers: [],
          saved,
          volume: { Name: source, Labels },
        },
      ];
    });
  }

  private async overlay({ saved: place, volume }: NamedVolume): Promise<boolean> {
    const { checkpoint } = this.hit;
    const image = place.volume?.overlay && !this.willReset && (await overlayImage(this.planned, checkpoint));
    if (!image) return false;
    const archive = archivePath(this.folder, place);
    const verify = (): Promise<void> => this.verify(archive);
    return makeOverlay(this.planned.context, { place, volume, checkpoint, archive, image, verify });
  }

  private verify(path: string): Promise<void> {
    return verify(this.hit.checkpoint, path);
  }

  /** What has no name before its container exists, and the logs of the one-shots. */
  private async fillTheRest(order: StartOrder): Promise<void> {
    const { context } = this.planned;
    const { savePoint, checkpoint } = this.hit;
    const { engine, project, signal } = order.readiness.watch;
    for (const name of savePoint.oneShots)
      await copyFile(join(this.folder, logFile(name)), keptPath(context.place.scratch, project, name));
    const unnamed = checkpoint.places.filter(({ volume }) => !volume);
    if (unnamed.length === 0 && Object.keys(checkpoint.dumps).length === 0) return;
    const files = [
      ...unnamed.map((it) => archivePath(this.folder, it)),
      ...Object.keys(checkpoint.dumps).map((it) => join(this.folder, dumpFile(it))),
    ];
    await allSettledOrThrow(files.map((path) => this.verify(path)));

    const containers = (
      await Promise.all([...savePoint.oneShots, ...savePoint.servers].map((name) => order.created(name)))
    ).flat();
    for (const container of containers) {
      const name = plainName(container, project);
      const into = checkpoint.dumps[name];
      if (into)
        await engine.containers.putArchive(container.Id, into, open(join(this.folder, dumpFile(name))), {
          signal,
        });
    }
    if (unnamed.length === 0) return;
    const { own } = await makePlaces(context, containers);
    for (const saved of unnamed) {
      const place = own.find(({ name }) => name === saved.name);
      if (place === undefined) throw new Error(`the stack has no ${saved.name}`);
      this.places.set(place, saved);
    }
    await withData(context, [...this.places.keys()], async (data) => {
      for (const [place, { changes }] of this.places) {
        if (changes) new BindChanges(place.source, readCopies(context)).remove(changes.removed);
        else await data.empty(place);
        await data.unpack(place, open(archivePath(this.folder, place)));
      }
    });
  }
}

function open(path: string): Readable {
  return createReadStream(path, { highWaterMark: 1024 * 1024 });
}
