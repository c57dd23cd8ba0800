import { mkdir, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Duplex } from "node:stream";
import type { PlatformContext } from "../../../context.js";
import { engineOf } from "../connection.js";
import { type Engine, unlessRefused } from "../engine/engine.js";
import { demultiplex } from "../engine/frames.js";
import { createHelper } from "../engine/helper.js";
import { archivePath, type DataAccess, isWhole, mountRequest, rootOf } from "./archives.js";
import type { DataPlace } from "./places.js";

const FOLDER = "/testenv-archives";
/**
 * It declines what some tar would change: a program, which may have capabilities, or an owner's id of eight digits.
 * The image's variables could hold options for tar. Its word comes long before the engine has its exit code.
 */
const TAR_WHEN_TOLD = `read _ && entries=$(find "/$2" -exec stat -c '%A %u %g' {} +) &&
  [ "$(echo "$entries" | grep -cE '^-.*[xst]|[0-9]{8}')" = 0 ] &&
  env -i PATH="$PATH" tar -cf "$1" -C / "$2" >&2 && echo saved`;

/** The engine copies this much while a container starts, counting each file as `BYTES_PER_FILE` more. */
const WORTHWHILE_BYTES = 20e6;
const BYTES_PER_FILE = 50e3;

/** Whether a place with these files is saved sooner by `withImageTar` than by the engine. */
export function repaysImageTar(files: { bytes: number }[]): boolean {
  return files.reduce((sum, { bytes }) => sum + bytes + BYTES_PER_FILE, 0) >= WORTHWHILE_BYTES;
}

/** Saves places with the `tar` of their images, which is several times faster than the engine. */
export interface ImageTar {
  /** Starts a container for each, which waits for its turn. */
  prepare(places: DataPlace[]): void;
  /**
   * Writes the place's archive into the folder, once. `data` does that for a place that was not prepared, where the
   * image lacks a tool, where `tar` fails, or where the engine cannot see the folder.
   */
  save(place: DataPlace, data: Pick<DataAccess, "save">): Promise<void>;
}

export async function withImageTar<T>(
  context: PlatformContext,
  folder: string,
  use: (tar: ImageTar) => Promise<T>,
): Promise<T> {
  const engine = await engineOf(context);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const helpers = new Map<DataPlace, WaitingTar>();
  try {
    return await use({
      prepare(places) {
        for (const place of places)
          if (!helpers.has(place)) helpers.set(place, new WaitingTar(context, engine, place, folder));
      },
      async save(place, data) {
        if (!(await helpers.get(place)?.save())) await data.save([place], folder);
      },
    });
  } finally {
    await Promise.all([...helpers.values()].map((helper) => helper.remove()));
  }
}

class WaitingTar {
  private readonly archive: string;
  private readonly started: Promise<unknown>;
  private id: string | undefined;
  private stream: Duplex | undefined;

  constructor(
    private readonly context: PlatformContext,
    private readonly engine: Engine,
    place: DataPlace,
    folder: string,
  ) {
    this.archive = archivePath(folder, place);
    this.started = unlessRefused(this.start(place, folder));
    this.started.catch(() => {});
  }

  async save(): Promise<boolean> {
    await this.started;
    const { stream } = this;
    if (!stream?.writable) return false;
    // Made here, it is this user's.
    await writeFile(this.archive, "", { mode: 0o600 });
    stream.write("\n");
    for await (const frame of demultiplex(stream)) if (frame.stream === "stdout") return isWhole(this.archive);
    return false;
  }

  async remove(): Promise<void> {
    await Promise.allSettled([this.started]);
    this.stream?.destroy();
    if (this.id !== undefined) await this.engine.containers.remove(this.id);
  }

  private async start(place: DataPlace, folder: string): Promise<void> {
    const { labels, signal } = this.context;
    if (place.image === undefined) return;
    const mounts = [
      { ...mountRequest(place), ReadOnly: true },
      { Type: "bind", Source: folder, Target: FOLDER },
    ];
    const argv = ["sh", "-c", TAR_WHEN_TOLD, "sh", `${FOLDER}/${basename(this.archive)}`, rootOf(place)];
    this.id = await createHelper(this.engine, labels, mounts, place.image, { argv, hasInput: true });
    this.stream = await this.engine.containers.attach(this.id, { signal });
    await this.engine.containers.start(this.id, { signal }).catch((error: unknown) => {
      this.stream?.destroy();
      throw error;
    });
  }
}
