import { randomBytes } from "node:crypto";
import { appendFileSync, createReadStream, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import tar from "tar-stream";
import type { RunContext } from "../../../context.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import { CHECKPOINT_ROLE, ROLE_LABEL } from "../../../isolation/labels.js";
import { type Owner, ownerState, thisOwner } from "../../../ownership/owner.js";
import { orphansPath } from "../../../ownership/record.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { rootOf, withData } from "../../../platforms/docker/data/archives.js";
import type { Labels } from "../../../platforms/docker/engine/container-types.js";
import { type Engine, unlessRefused } from "../../../platforms/docker/engine/engine.js";
import { createHelper } from "../../../platforms/docker/engine/helper.js";
import { isDesktop } from "../../../platforms/docker/engine/location.js";
import type { PlannedLaunch } from "./key.js";
import { type Checkpoint, type Description, readIfWhole, type SavedPlace, UNUSED_MS, writeJson } from "./store.js";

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
  /** No overlay on it has been mounted yet. */
  isUntried?: boolean;
  savedAt: string;
  bootId: string;
}

interface Unpacking {
  place: SavedPlace;
  checkpoint: Pick<Checkpoint, "path" | "savedAt">;
  archive: string;
  /** From `overlayImage`. */
  image: string;
}

export interface OverlayRequest extends Unpacking {
  /** The volume to make. */
  volume: { Name: string; Labels: Labels };
  /** Throws unless the archive is as it was saved. */
  verify(): Promise<void>;
}

/** An image for containers that are never started. Undefined where this engine cannot have the stack's data overlaid. */
export async function overlayImage(
  { context, isolated }: PlannedLaunch,
  { databases }: Description,
): Promise<string | undefined> {
  const { image, platform } = isolated.model.services[databases[0] ?? ""] ?? {};
  return !platform && (await mayOverlay(await engineOf(context))) ? image : undefined;
}

async function mayOverlay(engine: Engine): Promise<boolean> {
  if (process.platform !== "linux" || !engine.endpoint.host.startsWith("unix:")) return false;
  const { SecurityOptions, DockerRootDir } = await engine.info();
  const isConfined = SecurityOptions?.some((option) => /name=(rootless|userns|selinux)/.test(option));
  return !isConfined && !DockerRootDir.includes("/containers/storage") && !(await isDesktop(engine));
}

/** Resolves to false, with no volume made, when it has to be a copy after all. */
export async function makeOverlay(context: RunContext, request: OverlayRequest): Promise<boolean> {
  const { place, volume, checkpoint, image } = request;
  const engine = await engineOf(context);
  const notePath = await notePathOf(engine, request);
  const terms = { savedAt: checkpoint.savedAt, bootId: thisOwner().bootId };
  const found = readIfWhole<Note>(notePath);
  const note = found?.savedAt === terms.savedAt && found.bootId === terms.bootId ? found : undefined;
  if (note && note.volume === undefined) return false;
  let Name = note?.volume;
  if (Name === undefined || !(await layOver(context, request, Name))) {
    Name = unpackedName();
    await allSettledOrThrow([unpack(context, request, Name), request.verify()]);
    if (!(await layOver(context, request, Name))) return false;
  } else if (!note?.isUntried) return true;

  const merged = { name: place.name, type: "volume" as const, source: volume.Name, image };
  const works = (await unlessRefused(withData(context, [merged], (data) => data.isEmpty(merged)))) === false;
  if (!works) await engine.volumes.remove(volume.Name);
  writeNote(notePath, { ...terms, volume: works ? Name : undefined });
  return works;
}

/**
 * For a checkpoint that is not in the store yet. The volume is the run's, and goes with it, until the function that this
 * resolves to is called.
 */
export async function unpackAhead(context: RunContext, request: Unpacking): Promise<() => void> {
  const [Name, orphans] = [unpackedName(), orphansPath(context.place.scratch)];
  const notePath = await notePathOf(await engineOf(context), request);
  appendFileSync(orphans, `${Name}\n`);
  await unpack(context, request, Name);
  return () => {
    writeNote(notePath, {
      volume: Name,
      isUntried: true,
      savedAt: request.checkpoint.savedAt,
      bootId: thisOwner().bootId,
    });
    writeFileSync(orphans, readFileSync(orphans, "utf8").replace(`${Name}\n`, ""));
  };
}

function unpackedName(): string {
  return `testenv-checkpoint-${randomBytes(8).toString("hex")}`;
}

async function notePathOf(engine: Engine, { checkpoint, place }: Unpacking): Promise<string> {
  return join(checkpoint.path, `${rootOf(place)}.on-${encodeURIComponent((await engine.info()).ID)}`);
}

function writeNote(path: string, note: Note): void {
  try {
    writeJson(path, note);
  } catch {
    // The checkpoint has been evicted meanwhile.
  }
}

async function unpack(context: RunContext, request: Unpacking, Name: string): Promise<void> {
  const { place, archive, image } = request;
  const engine = await engineOf(context);
  const notePath = await notePathOf(engine, request);
  const Labels = { [ROLE_LABEL]: CHECKPOINT_ROLE, [NOTE_LABEL]: notePath, [OWNER_LABEL]: JSON.stringify(thisOwner()) };
  await engine.volumes.create({ Name, Labels });
  const lower = { name: place.name, type: "volume" as const, source: Name, image };
  const unpacking = withData(context, [lower], (data) =>
    data.unpack(lower, createReadStream(archive, { highWaterMark: 1024 * 1024 })),
  );
  await allSettledOrThrow([unpacking, pruneUnpacked(engine)]);
}

/** Removes the unpacked volumes that no checkpoint counts on. The engine spares those that a run is using. */
export async function pruneUnpacked(engine: Engine): Promise<void> {
  const volumes = await engine.volumes.list({ label: [`${ROLE_LABEL}=${CHECKPOINT_ROLE}`] });
  const removals = volumes.map(async ({ Name, Labels, CreatedAt }) => {
    const owner: Owner = JSON.parse(Labels?.[OWNER_LABEL] ?? "");
    const note = readIfWhole<Note>(Labels?.[NOTE_LABEL] ?? "");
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
  const holder = await createHelper(engine, context.labels, Mounts, image);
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
