import { writeFile } from "node:fs/promises";
import type { PlatformContext } from "../../../context.js";
import { engineOf } from "../connection.js";
import { type Engine, unlessRefused } from "../engine/engine.js";
import { createHelper } from "../engine/helper.js";
import { archivePath, isWhole, mountOf, rootOf } from "./archives.js";
import type { DataPlace } from "./places.js";

const ARCHIVE = "/testenv-archive";

/**
 * Lends `use` a way to write a place's archive into the folder with the `tar` of the place's image. That is several times
 * faster than the engine, which repays a container's start for a database. The containers are made while `use` begins.
 * `save` resolves to false for any other place, where `tar` is missing or fails, and where the engine cannot see the folder.
 */
export async function withImageTar<T>(
  context: PlatformContext,
  places: DataPlace[],
  folder: string,
  use: (save: (place: DataPlace) => Promise<boolean>) => Promise<T>,
): Promise<T> {
  const engine = await engineOf(context);
  const { signal } = context;
  const helpers = new Map(places.map((place) => [place, create(context, engine, place, folder)]));
  const created = Promise.allSettled(helpers.values());
  const run = async (id: string): Promise<number> => {
    await engine.containers.start(id, { signal });
    return engine.containers.wait(id, { signal });
  };
  try {
    return await use(async (place) => {
      const id = await helpers.get(place);
      return id !== undefined && (await unlessRefused(run(id))) === 0 && isWhole(archivePath(folder, place));
    });
  } finally {
    const ids = (await created).flatMap((it) => (it.status === "fulfilled" && it.value) || []);
    await Promise.all(ids.map((id) => engine.containers.remove(id)));
  }
}

async function create(
  { labels }: PlatformContext,
  engine: Engine,
  place: DataPlace,
  folder: string,
): Promise<string | undefined> {
  if (place.image === undefined) return undefined;
  const file = archivePath(folder, place);
  // Made here, it is this user's.
  await writeFile(file, "", { mode: 0o600 });
  const mounts = [
    { ...mountOf(place), ReadOnly: true },
    { Type: "bind", Source: file, Target: ARCHIVE },
  ];
  const argv = ["tar", "-cf", ARCHIVE, "-C", "/", rootOf(place)];
  return unlessRefused(createHelper(engine, labels, mounts, place.image, { argv }));
}
