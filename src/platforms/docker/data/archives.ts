import { hash } from "node:crypto";
import { createReadStream, createWriteStream, lstatSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { join, posix } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import type { Entry } from "../../../checks/tree.js";
import type { PlatformContext } from "../../../context.js";
import { allSettledOrThrow, deferred } from "../../../host/settle.js";
import { archiveTree } from "../checks/archive.js";
import { engineOf } from "../connection.js";
import type { MountRequest } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";
import { withHelper } from "../engine/helper.js";
import { EMPTY_TAR } from "../engine/images.js";
import type { DataPlace } from "./places.js";

const CHUNK_BYTES = 1024 * 1024;
const MOST_HELPERS = 4;

type Place = Pick<DataPlace, "name" | "type" | "source" | "image">;

/** The name of the one entry at the top of a place's archive. */
export function rootOf({ name }: Pick<DataPlace, "name">): string {
  return hash("sha256", name).slice(0, 16);
}

export function archivePath(folder: string, place: Pick<DataPlace, "name">): string {
  return join(folder, `${rootOf(place)}.tar`);
}

export function mountRequest(place: Place): MountRequest {
  return {
    Type: place.type,
    Source: place.source,
    Target: `/${rootOf(place)}`,
    ...(place.type === "volume" && { VolumeOptions: { NoCopy: true } }),
  };
}

/**
 * Lends access to the places with the engine's own rights, so it needs nothing of any image, and keeps owners, modes
 * and links. Getting it and giving it up take a moment: stop and start services inside `use`.
 */
export async function withData<T>(
  context: PlatformContext,
  places: Place[],
  use: (data: DataAccess) => Promise<T>,
): Promise<T> {
  const engine = await engineOf(context);
  const access = (id: string): Promise<T> => use(new DataAccess(engine, id, context.signal));
  return withHelper(engine, context.labels, places.map(mountRequest), access, places[0]?.image);
}

/** `withData`, through several helpers: each serves one call at a time, on one core. */
export async function withDataAtOnce(
  context: PlatformContext,
  places: Place[],
  use: (accessTo: (place: Place) => DataAccess) => Promise<void>,
): Promise<void> {
  const helperOf = (place: Place): number => places.indexOf(place) % MOST_HELPERS;
  const accesses = places.slice(0, MOST_HELPERS).map(() => deferred<DataAccess>());
  const using = Promise.all(accesses.map(({ promise }) => promise)).then((all) =>
    use((place) => all[helperOf(place)] as DataAccess),
  );
  const lending = accesses.map(({ resolve, reject }, helper) => {
    const own = places.filter((place) => helperOf(place) === helper);
    const lent = withData(context, own, (data) => {
      resolve(data);
      return using;
    });
    lent.catch(reject);
    return lent;
  });
  await allSettledOrThrow([using, ...lending]);
}

/** Whatever writes to a place must be stopped, or for `save` at least paused. */
export class DataAccess {
  constructor(
    private readonly engine: Engine,
    private readonly helper: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Writes an archive of each place into the folder. */
  async save(places: Place[], folder: string): Promise<void> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const place of places) await this.savePart(place, "", archivePath(folder, place));
  }

  /** `part` is a path from the place's top, such as `/uploads`. */
  async savePart(place: Place, part: string, file: string): Promise<void> {
    const { engine, helper, signal } = this;
    const archive = await engine.containers.getArchive(helper, `/${rootOf(place)}${part}`, { signal });
    await pipeline(archive, createWriteStream(file, { mode: 0o600, highWaterMark: CHUNK_BYTES }));
    // The engine has sent its status by the time it fails to read a file, and just stops.
    if (!(await isWhole(file))) throw new Error(`the data in ${place.name} changed while it was read`);
  }

  async restorePart(place: Place, part: string, file: string): Promise<void> {
    const archive = (): Readable => createReadStream(file, { highWaterMark: CHUNK_BYTES });
    if (part === "") return this.empty(place).then(() => this.unpack(place, archive()));
    await this.blank(place, part);
    const folder = posix.dirname(`/${rootOf(place)}${part}`);
    await this.engine.containers.putArchive(this.helper, folder, archive(), { signal: this.signal, timeoutMs: 0 });
  }

  /** Puts an empty file in the part's stead. To unpack a file over a folder, the engine deletes all that is in it. */
  async blank(place: Place, part: string): Promise<void> {
    const file = tar.pack();
    file.entry({ name: rootOf(place) + part }, "");
    file.finalize();
    await this.unpack(place, Readable.from(file));
  }

  /** Makes each place what its archive in the folder holds, and nothing else. */
  async restore(places: Place[], folder: string): Promise<void> {
    for (const place of places) await this.restorePart(place, "", archivePath(folder, place));
  }

  /** Adds what an archive of the place holds. */
  async unpack(place: Place, archive: Readable): Promise<void> {
    if (!isFile(place)) {
      return this.engine.containers.putArchive(this.helper, "/", archive, { signal: this.signal, timeoutMs: 0 });
    }
    // The engine would replace the file, which it cannot do to one that is mounted.
    const entries = tar.extract();
    pipeline(archive, entries).catch(() => {});
    for await (const entry of entries) await pipeline(entry, createWriteStream(place.source));
  }

  /** The engine deletes all that is in the folder. Then it fails, since this one is mounted. */
  async empty(place: Place): Promise<void> {
    if (isFile(place) || (await this.isEmpty(place))) return;
    const answer = await this.blank(place, "").catch((error: unknown) =>
      error instanceof EngineError ? error : Promise.reject(error),
    );
    if (!(await this.isEmpty(place))) throw new Error(`the engine did not empty ${place.name}`, { cause: answer });
  }

  entries(place: Place): AsyncIterable<Entry> {
    return archiveTree(this.engine, this.helper, `/${rootOf(place)}`, this.signal);
  }

  async isEmpty(place: Place): Promise<boolean> {
    for await (const { path } of this.entries(place)) if (path !== "") return false;
    return true;
  }
}

function isFile({ type, source }: Place): boolean {
  return type === "bind" && lstatSync(source, { throwIfNoEntry: false })?.isFile() === true;
}

export async function isWhole(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const end = Buffer.alloc(EMPTY_TAR.length, 1);
    await file.read(end, 0, end.length, Math.max(0, size - end.length));
    return size % 512 === 0 && end.equals(EMPTY_TAR);
  } finally {
    await file.close();
  }
}
