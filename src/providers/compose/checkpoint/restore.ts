import { createReadStream } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import tar from "tar-stream";
import { Failure, messageOf } from "../../../errors.js";
import { allSettledOrThrow, deferred } from "../../../host/settle.js";
import { COMPOSE_PROJECT } from "../../../isolation/labels.js";
import { literal } from "../../../isolation/model.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { keptPath } from "../../../platforms/docker/containers/logs.js";
import { archivePath, rootOf, withData } from "../../../platforms/docker/data/archives.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import { readCopies } from "../copies-note.js";
import type { Staging, StartOrder } from "../launch-order.js";
import { BoundFiles } from "./bind-changes.js";
import type { Subject } from "./key.js";
import { type Hit, report } from "./lookup.js";
import { dumpFile, logFile, placesOf, plainName } from "./places.js";
import { serves, wipe } from "./staging.js";
import { discard, type SavedPlace } from "./store.js";

const COMPOSE_VOLUME = "com.docker.compose.volume";

/** A launch that starts from a checkpoint, whose files are in `folder`. */
export class Restoring implements Staging {
  readonly skipped: string[];
  private readonly filled = deferred();
  private readonly passed = deferred();
  private readonly places = new Map<DataPlace, SavedPlace>();
  private fillingVolumes: Promise<void> | undefined;
  private isFilled = false;

  constructor(
    private readonly subject: Subject,
    private readonly hit: Hit,
    private readonly folder: string,
  ) {
    this.skipped = hit.cut.oneShots;
  }

  /**
   * Named volumes are filled while Compose creates the containers. It may begin once none is empty: the engine would
   * copy an image's files into such a one.
   */
  async beforeCreate(): Promise<void> {
    const { context, isolated } = this.subject;
    const { name: project, volumes = {} } = isolated.model;
    const engine = await engineOf(context);
    const named = this.hit.checkpoint.places.flatMap(({ name, volume }) => {
      const { name: source, labels = {} } = volumes[volume?.key ?? ""] ?? {};
      return volume && source ? [{ name, type: "volume" as const, source, labels, ...volume }] : [];
    });
    if (named.length === 0) return;
    await allSettledOrThrow(
      named.map(({ source, labels, key }) => {
        const own = Object.entries(labels).map(([name, value]) => [name, literal(value)]);
        const Labels = { ...Object.fromEntries(own), [COMPOSE_PROJECT]: project, [COMPOSE_VOLUME]: key };
        return engine.volumes.create({ Name: source, Labels });
      }),
    );
    const begun = deferred();
    const done = deferred();
    const filling = withData(context, named, async (data) => {
      for (const place of named)
        if (place.first) await data.unpack(place, emptyFile(`${rootOf(place)}/${place.first}`));
      begun.resolve();
      for (const place of named) await data.unpack(place, this.open(archivePath(this.folder, place)));
      done.resolve();
    });
    this.fillingVolumes = Promise.race([done.promise, filling]);
    this.fillingVolumes.catch(() => {});
    this.leaving = filling.catch(() => {});
    await Promise.race([begun.promise, filling]);
  }
  private leaving: Promise<unknown> | undefined;

  async hold(service: string): Promise<void> {
    const { cut, checkpoint } = this.hit;
    if (!cut.servers.includes(service)) return this.passed.promise;
    const mounts = this.subject.isolated.model.services[service]?.volumes ?? [];
    if (checkpoint.databases.includes(service) || mounts.length > 0) await this.filled.promise;
  }

  async run(order: StartOrder): Promise<void> {
    const { context } = this.subject;
    const { cut, checkpoint } = this.hit;
    try {
      await order.readiness.waits.uncounted(() =>
        allSettledOrThrow([this.fillTheRest(order), this.fillingVolumes ?? Promise.resolve()]),
      );
      this.isFilled = true;
      this.filled.resolve();
      const skips = cut.oneShots.length > 0 ? `, and skipped ${cut.oneShots.join(", ")}` : "";
      report(context, this.hit, { status: "restored", savedAt: checkpoint.savedAt }, `restored a checkpoint${skips}`);
      // They were up by the time that the one-shots ended, and what follows may count on that without saying so.
      const waits = cut.servers.map(async (name) => {
        const ready = Promise.all((await order.started(name)).map((container) => serves(order.readiness, container)));
        await (checkpoint.databases.includes(name) ? ready : ready.catch(() => {}));
      });
      await Promise.all(waits);
      this.passed.resolve();
    } finally {
      await this.leaving;
    }
    await rm(this.folder, { recursive: true, force: true });
  }

  async onReady(): Promise<void> {}

  /** Whether it is the checkpoint's fault or the stack's, a launch without it tells. */
  async startOver(error: unknown): Promise<boolean> {
    const { context, store, isolated } = this.subject;
    const { key, checkpoint, cut } = this.hit;
    await this.leaving;
    const named = error instanceof Failure ? (error.blame.service ?? "") : undefined;
    if (named === undefined ? this.isFilled : !checkpoint.databases.includes(named)) return false;
    const reason = `the checkpoint did not work: ${messageOf(error)}`;
    context.journal.warn(`${reason}. It is discarded, and the launch starts over`);
    report(context, this.hit, { status: "unused", reason });
    await discard(store, key).catch(() => {});
    for (const name of cut.oneShots)
      await rm(keptPath(context.place.scratch, isolated.model.name, name), { force: true });
    await wipe(this.subject, this.places);
    return true;
  }

  /** What has no name before its container exists, and the logs of the one-shots. */
  private async fillTheRest(order: StartOrder): Promise<void> {
    const { context } = this.subject;
    const { cut, checkpoint } = this.hit;
    const { engine, project, signal } = order.readiness.watch;
    for (const name of cut.oneShots)
      await copyFile(join(this.folder, logFile(name)), keptPath(context.place.scratch, project, name));
    const unnamed = checkpoint.places.filter(({ volume }) => !volume);
    if (unnamed.length === 0 && Object.keys(checkpoint.dumps).length === 0) return;

    const containers = (await Promise.all([...cut.oneShots, ...cut.servers].map((name) => order.created(name)))).flat();
    for (const container of containers) {
      const name = plainName(container, project);
      const into = checkpoint.dumps[name];
      if (into)
        await engine.containers.putArchive(container.Id, into, this.open(join(this.folder, dumpFile(name))), {
          signal,
        });
    }
    if (unnamed.length === 0) return;
    const { own } = await placesOf(context, containers);
    for (const saved of unnamed) {
      const place = own.find(({ name }) => name === saved.name);
      if (place === undefined) throw new Error(`the stack has no ${saved.name}`);
      this.places.set(place, saved);
    }
    await withData(context, [...this.places.keys()], async (data) => {
      for (const [place, { changes }] of this.places) {
        if (changes) new BoundFiles(place.source, readCopies(context)).remove(changes.removed);
        else await data.empty(place);
        await data.unpack(place, this.open(archivePath(this.folder, place)));
      }
    });
  }

  private open(path: string): Readable {
    return createReadStream(path, { highWaterMark: 1024 * 1024 });
  }
}

function emptyFile(name: string): Readable {
  const archive = tar.pack();
  archive.entry({ name }, "");
  archive.finalize();
  return Readable.from(archive);
}
