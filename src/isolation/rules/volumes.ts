import { contentsOf } from "../binds/contents.js";
import { chosenMode } from "../binds/mode.js";
import { boundFolder, subpathOf } from "../binds/mounts.js";
import { escaped } from "../model.js";
import { isSystemPath } from "../paths.js";
import type { Draft, Facts } from "../rule.js";

/** A name, a driver or a device (a host folder, an NFS export) each lead to data that outlives the run. */
export function volumes(draft: Draft, facts: Facts): void {
  const all = draft.model.volumes ?? {};
  const keys = new Map<string, string>();
  for (const [key, volume] of Object.entries(all)) {
    const bound = boundFolder(volume);
    const folder = bound === undefined ? undefined : facts.paths.get(bound);
    if (bound && folder?.kind === "folder" && mayHoldCode(folder.real, facts)) {
      makeBind(draft, key, bound);
      continue;
    }
    const name = `${draft.model.name}_${key}`;
    const inMemory = volume.driver_opts?.type === "tmpfs";
    const device = inMemory ? undefined : volume.driver_opts?.device;
    const was = device === undefined ? (volume.name ?? name) : `${volume.driver_opts?.o ?? ""} ${device}`;
    const twin = keys.get(was);
    if (twin !== undefined) {
      merge(draft, key, twin);
      continue;
    }
    keys.set(was, key);
    const plain = (volume.driver ?? "local") === "local" && (inMemory || !volume.driver_opts);
    if (was === name && plain && !volume.external) continue;
    const what =
      device === undefined ? `${volume.external ? "external " : ""}volume ${was}` : `volume ${key} (${device})`;
    draft.change("volume", undefined, `${what} becomes the private, empty volume ${name}`);
    all[key] = { name, labels: volume.labels, driver_opts: plain ? volume.driver_opts : undefined };
  }
  for (const [, service] of draft.services) delete service.volume_driver;
}

function mayHoldCode(path: string, facts: Facts): boolean {
  if (chosenMode(path, facts)) return true;
  if (isSystemPath(path) || facts.disk.entries(path)?.length === 0) return false;
  const { kind } = contentsOf(
    { path, isFolder: true },
    { ...facts, isApart: () => false },
    { inVolume: true, asSettings: false },
  );
  return kind === "code" || kind === "unknown";
}

/** An empty volume would hide the code in the folder, so the rule for binds takes over. */
function makeBind(draft: Draft, key: string, folder: string): void {
  delete draft.model.volumes?.[key];
  for (const mount of draft.services.flatMap(([, service]) => service.volumes ?? [])) {
    if (mount.type !== "volume" || mount.source !== key) continue;
    Object.assign(mount, { type: "bind", source: subpathOf(escaped(folder), mount) });
    delete mount.volume;
  }
}

/** Two keys for the same data are one volume, and stay one. */
function merge(draft: Draft, key: string, twin: string): void {
  delete draft.model.volumes?.[key];
  const mounts = draft.services.flatMap(([, service]) => service.volumes ?? []);
  for (const mount of mounts) if (mount.type === "volume" && mount.source === key) mount.source = twin;
}
