import { appendFileSync, createReadStream, createWriteStream, existsSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import type { PlatformContext } from "../../../context.js";
import { compareText } from "../../../host/text-order.js";
import { orphansPath } from "../../../ownership/record.js";
import { engineOf } from "../connection.js";
import { keepLog } from "../containers/logs.js";
import { dataPlaces } from "../data/places.js";
import { mountOf, type Written } from "../data/written.js";
import type { Container, MountRequest } from "../engine/container-types.js";
import { type Engine, unlessMissing } from "../engine/engine.js";
import { savedFolder } from "./state.js";

/** A path of the layer. With `whole`, all that is below it too. */
export interface LayerPart {
  path: string;
  whole: boolean;
}

/** Each file takes a call. Beyond this it is quicker to have the engine compare the layer with the image. */
const MOST_SINGLE_FILES = 40;
const CHANGE = { modified: 0, added: 1 };

/** What the container has written over its image. `written` is what it says itself, if it can. */
export async function layerParts(engine: Engine, container: Container, written?: Written[]): Promise<LayerPart[]> {
  const isOwn = ({ path }: LayerPart): boolean => path !== "/" && mountOf(container, path) === undefined;
  const listed = written?.map(({ path }) => ({ path, whole: false })).filter(isOwn);
  if (listed && listed.length <= MOST_SINGLE_FILES) return listed;
  const changes = await engine.containers.changes(container.Id);
  const added = new Set(changes.filter(({ Kind }) => Kind === CHANGE.added).map(({ Path }) => Path));
  return changes
    .filter(({ Path, Kind }) => Kind === CHANGE.modified || (added.has(Path) && !added.has(posix.dirname(Path))))
    .map(({ Path }) => ({ path: Path, whole: added.has(Path) }))
    .filter(isOwn);
}

export async function saveLayer(context: PlatformContext, container: Container, parts: LayerPart[]): Promise<void> {
  const { containers } = await engineOf(context);
  const layer = tar.pack();
  const copy = async (): Promise<void> => {
    for (const { path, whole } of parts.toSorted((a, b) => compareText(a.path, b.path))) {
      const archive = await unlessMissing(containers.getArchive(container.Id, path, { signal: context.signal }));
      if (!archive) continue;
      const entries = tar.extract();
      pipeline(archive, entries).catch(() => {});
      const rooted = (name: string): string => posix.join(posix.dirname(path), name);
      for await (const entry of entries) {
        const { header } = entry;
        const name = rooted(header.name);
        // A server takes an old pid file for a sign that it is running already.
        if (name.endsWith(".pid") || mountOf(container, name) !== undefined) entry.resume();
        else {
          const linkname = header.type === "link" ? rooted(header.linkname ?? "").slice(1) : header.linkname;
          await pipeline(entry, layer.entry({ ...header, name: name.slice(1), linkname }));
        }
        if (!whole) break;
      }
      archive.destroy();
    }
    layer.finalize();
  };
  await Promise.all([pipeline(layer, createWriteStream(layerPath(context, container), { mode: 0o600 })), copy()]);
}

/**
 * Puts a new container in a stopped one's place, with the saved layer: the engine cannot delete a container's files.
 * `replaced` has the new ids of containers whose namespaces it may have joined.
 */
export async function recreate(
  context: PlatformContext,
  old: Container,
  replaced: Map<string, string>,
): Promise<string> {
  const engine = await engineOf(context);
  const { scratch } = context.place;
  const { Config, HostConfig, NetworkSettings } = old;
  const rejoined = (mode: string): string => mode.replace(/(?<=^container:).*/, (id) => replaced.get(id) ?? id);
  const Mounts = mountsOf(old);
  // Once they are mounted by name, anonymous volumes no longer go with their container.
  const volumes = old.Mounts.filter(({ Type }) => Type === "volume").map((it) => ({ ...it, RW: true }));
  const { own } = await dataPlaces(context, [{ ...old, Mounts: volumes }]);
  appendFileSync(orphansPath(scratch), own.map(({ source }) => `${source}\n`).join(""));
  await keepLog(engine, scratch, old);
  await engine.containers.remove(old.Id, { keepVolumes: true });

  // Before API 1.44 a container is created on one network.
  const networks = Object.entries(NetworkSettings.Networks);
  const first = networks.find(([name, { NetworkID }]) => [name, NetworkID].includes(HostConfig.NetworkMode));
  const joins = /^(host$|container:)/.test(HostConfig.NetworkMode);
  const id = await engine.containers.create(
    {
      ...Config,
      Image: (await engine.images.idOf(Config.Image)) === old.Image ? Config.Image : old.Image,
      Hostname: joins ? "" : Config.Hostname,
      HostConfig: {
        ...HostConfig,
        Mounts,
        VolumesFrom: null,
        NetworkMode: rejoined(HostConfig.NetworkMode),
        PidMode: rejoined(HostConfig.PidMode),
        IpcMode: rejoined(HostConfig.IpcMode),
      },
      NetworkingConfig: first && {
        EndpointsConfig: {
          [first[0]]: { Aliases: first[1].Aliases ?? undefined, IPAMConfig: first[1].IPAMConfig ?? undefined },
        },
      },
    },
    { name: old.Name.slice(1) },
  );
  replaced.set(old.Id, id);
  for (const [name, { Aliases, IPAMConfig }] of joins ? [] : networks.filter((it) => it !== first))
    await engine.networks.connect(name, id, { aliases: Aliases ?? undefined, address: IPAMConfig?.IPv4Address });
  const layer = layerPath(context, old);
  if (existsSync(layer)) await engine.containers.putArchive(id, "/", createReadStream(layer), { timeoutMs: 0 });
  return id;
}

/** Every volume by its name, those of the image and of `volumes_from` too. */
function mountsOf({ Mounts, HostConfig }: Container): MountRequest[] {
  const asked = HostConfig.Mounts ?? [];
  const bound = (HostConfig.Binds ?? []).map((bind) => posix.resolve(bind.split(":")[1] ?? bind));
  const own = Mounts.filter(({ Type, Destination }) => Type !== "tmpfs" && !bound.includes(Destination)).map(
    ({ Type, Name, Source, Destination, RW }): MountRequest => {
      const request = asked.find(({ Target }) => posix.resolve(Target) === Destination);
      if (Type !== "volume") return request ?? { Type, Source, Target: Destination, ReadOnly: !RW };
      const VolumeOptions = { ...request?.VolumeOptions, NoCopy: true };
      return { Type, Source: Name, Target: Destination, ReadOnly: !RW, VolumeOptions };
    },
  );
  return [...own, ...asked.filter(({ Type }) => Type === "tmpfs")];
}

/** The saved layer would lay old files over a new container's. */
export function forgetLayer(context: PlatformContext, container: Container): void {
  rmSync(layerPath(context, container), { force: true });
}

function layerPath(context: PlatformContext, { Name }: Container): string {
  return join(savedFolder(context), `${Name.slice(1)}.layer.tar`);
}
