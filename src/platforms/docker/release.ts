import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../errors.js";
import { ownershipLabels } from "../../isolation/labels.js";
import type { OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Released, ReleaseOptions } from "../platform.js";
import { engineOf } from "./connection.js";
import { type Owned, ownedThings } from "./owned.js";

/** Release's own time limit, whatever the run had left. */
const TIMEOUT_MS = 120_000;
/** How long the engine may keep refusing to remove something, as it does while another release is at it. */
const PATIENCE_MS = 3_000;

/** Removes the run's containers, networks, volumes and images, and looks again until none is left. */
export async function clearEngine(run: OwnedResources, options: ReleaseOptions): Promise<Released> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const settled = performance.now() + (options.settleMs ?? 0);
  let refusedSince: number | undefined;
  try {
    const engine = await engineOf(options);
    for (;;) {
      const early = settled - performance.now();
      const owned = await ownedThings(engine, run, signal);
      const markers = owned.filter(({ kind }) => kind === "marker");
      const removeMarkers = (): Promise<unknown> => Promise.all(markers.map((marker) => marker.remove()));
      if (owned.length === markers.length && early <= 0) return { remaining: [], removeMarkers };
      const refusals = await removeAll(owned.filter(({ kind }) => kind !== "marker"));
      refusedSince = refusals.length === 0 ? undefined : (refusedSince ?? performance.now());
      if (refusedSince !== undefined && performance.now() - refusedSince > PATIENCE_MS) return { remaining: refusals };
      if (refusals.length > 0 || owned.length === markers.length) await sleep(100);
    }
  } catch (error) {
    return { remaining: [`whatever the run has on the engine, where we could not look: ${messageOf(error)}`] };
  }
}

/** Unpacking an empty file over a folder has the engine delete the folder, which needs no image with `rm` in it. */
export async function removeAsEngine(
  { place }: OwnedResources,
  names: string[],
  connections: Connections,
): Promise<void> {
  const [{ default: tarStream }, { withHelper }, engine] = await Promise.all([
    import("tar-stream"),
    import("./engine/helper.js"),
    engineOf({ connections }),
  ]);
  const tar = tarStream.pack();
  for (const name of names) tar.entry({ name }, "");
  tar.finalize();
  const mounts = [{ Type: "bind", Source: place.scratch, Target: "/scratch" }];
  await withHelper(engine, ownershipLabels(place), mounts, (id) =>
    engine.containers.putArchive(id, "/scratch", Readable.from(tar)),
  );
}

/** Containers go first. A volume, which can take long to empty, waits only for those that mount it. */
async function removeAll(things: Owned[]): Promise<string[]> {
  const attempt = ({ kind, name, remove }: Owned): Promise<string[]> =>
    remove().then(
      () => [],
      (error: unknown) => [`${kind} ${name} (${messageOf(error)})`],
    );
  const containers = things.filter(({ kind }) => kind === "container").map((it) => ({ ...it, gone: attempt(it) }));
  const others = things
    .filter(({ kind }) => kind !== "container")
    .map(async (thing) => {
      const users = containers.filter(({ volumes }) => thing.kind !== "volume" || volumes?.includes(thing.name));
      await Promise.all(users.map(({ gone }) => gone));
      return attempt(thing);
    });
  return (await Promise.all([...containers.map(({ gone }) => gone), ...others])).flat();
}
