import { existsSync, statSync } from "node:fs";
import { posix } from "node:path";
import { realPath } from "../../../host/paths.js";
import { within } from "../../../isolation/paths.js";
import type { Labels } from "../engine/container-types.js";
import { EngineError, unlessMissing } from "../engine/errors.js";
import { withHelper } from "../engine/helper.js";
import { isDesktop } from "../engine/location.js";
import type { Volume } from "../engine/volumes.js";
import { bindSource } from "../inventory.js";
import { spell } from "./call.js";
import { type DataPath, othersData } from "./data-paths.js";
import type { Need } from "./policy.js";
import type { Setting } from "./setting.js";

interface Mount {
  Type?: string;
  Source?: string;
  Target?: string;
  ReadOnly?: boolean;
  VolumeOptions?: { NoCopy?: boolean; Labels?: Labels; DriverConfig?: { Options?: Labels } };
}

export interface MountSettings {
  Binds?: string[];
  Mounts?: Mount[];
  Tmpfs?: Labels;
  VolumeDriver?: string;
}

/** Engines in a virtual machine, and remote ones, answer there too. */
const USUAL_SOCKET = "/var/run/docker.sock";
const DATA_WAIVERS = ["disjointDataDir"];

/** Refuses mounts that write to others' data, and edits the rest: labels, read-only covers, and the guard's socket. */
export async function guardMounts(setting: Setting, host: MountSettings): Promise<void> {
  const { engine, owners } = setting;
  const { Binds = [], Mounts = [], Tmpfs = {}, VolumeDriver } = spell(host, "Binds", "Mounts", "Tmpfs", "VolumeDriver");
  const short = Binds.filter((bind) => bind.includes(":")).map(parseBind);
  const mounts = [...short, ...Mounts.map((it) => spell(it, "Type", "Source", "Target", "ReadOnly", "VolumeOptions"))];

  const missing = new Set<string>();
  for (const mount of mounts.filter(({ Type }) => Type === "volume")) {
    const volume = mount.Source ? await unlessMissing(engine.volumes.inspect(mount.Source)) : undefined;
    if (volume && !mount.ReadOnly) owners.require(...(await volumeNeeds(setting, volume)));
    else if (volume) {
      if (owners.byLabels(volume.Labels).is !== "run") forbidCopy(mount, Binds);
    } else if (short.includes(mount)) missing.add(mount.Source ?? "");
    else {
      const options = spell(mount.VolumeOptions ?? {}, "Labels", "DriverConfig");
      owners.require(...(await deviceNeeds(setting, spell(options.DriverConfig ?? {}, "Options").Options)));
      mount.VolumeOptions = { ...options, Labels: owners.label(options.Labels) };
    }
  }

  const writable = mounts.filter(({ Type, ReadOnly }) => Type === "bind" && !ReadOnly);
  const data = writable.length > 0 ? await othersData(setting) : [];
  const taken = new Set(
    [...mounts.map(({ Target = "" }) => Target), ...Object.keys(Tmpfs)].map((it) => posix.resolve("/", it)),
  );
  const covers: Mount[] = [];
  for (const { Source = "", Target = "" } of writable) {
    const real = bindSource(Source);
    owners.require(...data.filter(({ path }) => within(real, path)).map(writing));
    // `-v $PWD:/src` is how tools get the code. The data that lies in there gets a read-only mount on top.
    for (const { path } of data.filter(({ path }) => within(path, real) && existsSync(path))) {
      const target = posix.resolve("/", Target, posix.relative(real, path));
      const isHidden = [...taken].some((it) => within(target, it) && !within(posix.resolve("/", Target), it));
      if (isHidden || owners.waives(DATA_WAIVERS)) continue;
      taken.add(target);
      covers.push({ Type: "bind", Source: path, Target: target, ReadOnly: true });
    }
  }

  for (const Name of missing) await engine.volumes.create({ Name, Driver: VolumeDriver, Labels: owners.label() });
  for (const [index, bind] of Binds.entries()) {
    const [source = "", ...rest] = bind.split(":");
    if (rest.length > 0) Binds[index] = [await socketFor(setting, source), ...rest].join(":");
  }
  for (const mount of Mounts) if (mount.Type === "bind") mount.Source &&= await socketFor(setting, mount.Source);
  if (covers.length > 0) host.Mounts = [...Mounts, ...covers];
}

/** For an entry of `VolumesFrom`. */
export async function lentNeeds(setting: Setting, entry: string): Promise<Need[]> {
  const { engine, owners } = setting;
  const [name = "", mode = ""] = entry.split(":");
  const lender = await engine.containers.inspect(encodeURIComponent(name));
  const needs: Need[] = [{ act: "join", verb: "take the volumes of", thing: await owners.container(lender) }];
  for (const { Name, Source } of isReadOnly(mode) ? [] : lender.Mounts.filter(({ RW }) => RW)) {
    if (Name) needs.push(...(await volumeNeeds(setting, await engine.volumes.inspect(Name))));
    else needs.push(...(await othersData(setting)).filter(({ path }) => within(bindSource(Source), path)).map(writing));
  }
  return needs;
}

/** A volume with a `device` is a bind by another name, and one that cannot be covered in part. */
export async function deviceNeeds(setting: Setting, options: Labels | null = {}): Promise<Need[]> {
  const { device, o = "" } = options ?? {};
  if (!device?.startsWith("/") || isReadOnly(o)) return [];
  const real = bindSource(device);
  return (await othersData(setting)).filter(({ path }) => within(real, path) || within(path, real)).map(writing);
}

/** Measured, since an engine in a container or a snap has a /tmp of its own. A socket does not cross into a VM. */
export async function probeSight({ engine, context, socket }: Setting): Promise<boolean> {
  if (engine.endpoint.remoteHost || (await isDesktop(engine))) return false;
  const mounts = [{ Type: "bind", Source: realPath(socket), Target: "/guard.sock" }];
  return withHelper(engine, context.labels, mounts, async () => true).catch((error: unknown) => {
    if (error instanceof EngineError) return false;
    throw error;
  });
}

async function volumeNeeds(setting: Setting, volume: Volume): Promise<Need[]> {
  const thing = await setting.owners.volume(volume);
  const need: Need = { act: "write", verb: "write to", thing, waivers: ["disjointDockerVolumes"] };
  return [need, ...(await deviceNeeds(setting, volume.Options))];
}

/** The engine fills an empty volume with the image's files, even for a read-only mount. */
function forbidCopy(mount: Mount, binds: string[]): void {
  mount.VolumeOptions = { ...spell(mount.VolumeOptions ?? {}, "NoCopy"), NoCopy: true };
  const index = binds.findIndex(
    (bind) => bind.startsWith(`${mount.Source}:${mount.Target}:`) && !/[:,]nocopy\b/.test(bind),
  );
  if (index >= 0) binds[index] += ",nocopy";
}

function writing({ path, owner }: DataPath): Need {
  return { act: "write", verb: "write to", thing: { kind: "path", name: path, owner }, waivers: DATA_WAIVERS };
}

/** A container that asks for the engine's socket, by any of its names, gets the guard's where that can work. */
async function socketFor(setting: Setting, source: string): Promise<string> {
  if (!source.startsWith("/")) return source;
  const { host } = setting.engine.endpoint;
  const own = host.startsWith("unix://") ? host.slice("unix://".length) : USUAL_SOCKET;
  const [real, guard] = [realPath(source), realPath(setting.socket)];
  // Where there is such a socket beside the run's engine, it is another engine's.
  const isAlias = source === USUAL_SOCKET && !statSync(source, { throwIfNoEntry: false });
  if (real !== guard && real !== realPath(own) && !isAlias) return source;
  if (await setting.engineSeesGuard()) return guard;
  if (real !== guard) return source;
  return (await isDesktop(setting.engine)) ? USUAL_SOCKET : own;
}

function parseBind(bind: string): Mount {
  const [Source = "", Target, mode = ""] = bind.split(":");
  return { Type: Source.startsWith("/") ? "bind" : "volume", Source, Target, ReadOnly: isReadOnly(mode) };
}

function isReadOnly(mode: string): boolean {
  return mode.split(",").includes("ro");
}
