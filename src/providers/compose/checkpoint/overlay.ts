import { randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import tar from "tar-stream";
import type { RunContext } from "../../../context.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import { CHECKPOINT_ROLE, ROLE_LABEL } from "../../../isolation/labels.js";
import { type Owner, ownerState, thisOwner } from "../../../ownership/owner.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { rootOf, withData } from "../../../platforms/docker/data/archives.js";
import type { Labels } from "../../../platforms/docker/engine/container-types.js";
import { type Engine, EngineError } from "../../../platforms/docker/engine/engine.js";
import { isDesktop } from "../../../platforms/docker/engine/location.js";
import { type Checkpoint, readJson, type SavedPlace, UNUSED_MS, writeJson } from "./store.js";

/*
 * A restore that copies nothing. The engine keeps an archive unpacked in a volume, and the run's volume is an overlay
 * on that one. It is only a cache: a note in the checkpoint's folder says that it is complete, and without one it goes.
 */

const FILLING_MS = 3_600_000;
const NOTE_LABEL = "dev.testenv.checkpoint.note";
const OWNER_LABEL = "dev.testenv.checkpoint.owner";

/** Without `volume`: this engine cannot mount it. What was written before a reboot may not have reached the disk. */
interface Note {
  volume?: string;
  savedAt: string;
  bootId: string;
}

export interface OverlayRequest {
  place: SavedPlace;
  /** The volume to make. */
  volume: { Name: string; Labels: Labels };
  checkpoint: Checkpoint;
  archive: string;
  /** Throws unless the archive is as it was saved. */
  verify(): Promise<void>;
  /** Any that the engine has, for a container that is never started. */
  image: string;
}

export async function mayOverlay(engine: Engine): Promise<boolean> {
  if (process.platform !== "linux" || !engine.endpoint.host.startsWith("unix:")) return false;
  const { SecurityOptions, DockerRootDir } = await engine.info();
  const isConfined = SecurityOptions?.some((option) => /name=(rootless|userns|selinux)/.test(option));
  return !isConfined && !DockerRootDir.includes("/containers/storage") && !(await isDesktop(engine));
}

/** Resolves to false, with no volume made, when it has to be a copy after all. */
export async function makeOverlay(context: RunContext, request: OverlayRequest): Promise<boolean> {
  const { place, volume, checkpoint } = request;
  const engine = await engineOf(context);
  const notePath = join(checkpoint.path, `${rootOf(place)}.on-${encodeURIComponent((await engine.info()).ID)}`);
  const terms = { savedAt: checkpoint.savedAt, bootId: thisOwner().bootId };
  const note = readJson<Note>(notePath);
  if (note?.savedAt === terms.savedAt && note.bootId === terms.bootId) {
    if (note.volume === undefined) return false;
    if (await layOver(context, request, note.volume)) return true;
  }

  const Name = `testenv-checkpoint-${randomBytes(8).toString("hex")}`;
  const Labels = { [ROLE_LABEL]: CHECKPOINT_ROLE, [NOTE_LABEL]: notePath, [OWNER_LABEL]: JSON.stringify(thisOwner()) };
  await engine.volumes.create({ Name, Labels });
  const lower = { name: place.name, type: "volume" as const, source: Name };
  const unpacking = withData(context, [lower], (data) =>
    data.unpack(lower, createReadStream(request.archive, { highWaterMark: 1024 * 1024 })),
  );
  await allSettledOrThrow([unpacking, request.verify(), pruneUnpacked(engine)]);
  const merged = { ...lower, source: volume.Name };
  const works =
    (await layOver(context, request, Name)) &&
    (await withData(context, [merged], async (data) => !(await data.isEmpty(merged))).catch((error: unknown) =>
      error instanceof EngineError ? false : Promise.reject(error),
    ));
  if (!works) await engine.volumes.remove(volume.Name);
  try {
    writeJson(notePath, { ...terms, volume: works ? Name : undefined } satisfies Note);
  } catch {
    // The checkpoint has been evicted meanwhile.
  }
  return works;
}

/** Removes the unpacked volumes that no checkpoint counts on. The engine spares those that a run is using. */
export async function pruneUnpacked(engine: Engine): Promise<void> {
  const volumes = await engine.volumes.list({ label: [`${ROLE_LABEL}=${CHECKPOINT_ROLE}`] });
  const removals = volumes.map(async ({ Name, Labels, CreatedAt }) => {
    const owner: Owner = JSON.parse(Labels?.[OWNER_LABEL] ?? "");
    const note = readJson<Note>(Labels?.[NOTE_LABEL] ?? "");
    const isNoted = note?.volume === Name && note.bootId === thisOwner().bootId;
    const ageMs = Date.now() - Date.parse(CreatedAt);
    // Its maker may still be filling it, or have its store on another machine.
    const limitMs = { gone: -1, alive: FILLING_MS, unknown: UNUSED_MS }[ownerState(owner)];
    if (!isNoted && (limitMs < 0 || ageMs > limitMs)) await engine.volumes.remove(Name);
  });
  await Promise.allSettled(removals);
}

/** False when the unpacked volume is gone. */
async function layOver(
  context: RunContext,
  { place, volume, image }: OverlayRequest,
  unpacked: string,
): Promise<boolean> {
  const engine = await engineOf(context);
  const { signal } = context;
  const Labels = { ...context.labels, [ROLE_LABEL]: "helper" };
  const changes = await engine.volumes.create({
    Name: `testenv-${context.place.slot}.changes-${randomBytes(4).toString("hex")}`,
    Labels,
  });
  // It stays until the run ends, so that the engine refuses to remove either. One that is gone is made anew, as the run's.
  const Mounts = [unpacked, changes.Name].map((Source, at) => ({
    ...{ Type: "volume", Source, Target: `/testenv-${at}`, ReadOnly: at === 0 },
    VolumeOptions: { NoCopy: true, Labels },
  }));
  const holder = await engine.containers.create(
    { Image: image, Cmd: ["none"], Labels, HostConfig: { Mounts, NetworkMode: "none" } },
    { signal },
  );
  const folders = tar.pack();
  // The overlay's top has the owner and the mode of the upper folder.
  folders.entry({ name: "upper", type: "directory", ...place.volume?.overlay });
  folders.entry({ name: "work", type: "directory" });
  folders.finalize();
  const [lower] = await Promise.all([
    engine.volumes.inspect(unpacked, { signal }),
    engine.containers.putArchive(holder, "/testenv-1", Readable.from(folders), { signal }),
  ]);
  if (lower.Labels?.[ROLE_LABEL] !== CHECKPOINT_ROLE) return false;
  const { Mountpoint: top } = changes;
  // Without `redirect_dir`, a folder could not be renamed.
  const o = `lowerdir=${lower.Mountpoint},upperdir=${top}/upper,workdir=${top}/work,redirect_dir=on,index=off`;
  await engine.volumes.create({ ...volume, DriverOpts: { type: "overlay", device: "overlay", o } });
  return true;
}
