import type { Draft } from "../rule.js";

/** A name, a driver or a device (a host folder, an NFS export) each lead to data that outlives the run. */
export function volumes(draft: Draft): void {
  const all = draft.model.volumes ?? {};
  const keys = new Map<string, string>();
  for (const [key, volume] of Object.entries(all)) {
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

/** Two keys for the same data are one volume, and stay one. */
function merge(draft: Draft, key: string, twin: string): void {
  delete draft.model.volumes?.[key];
  const mounts = draft.services.flatMap(([, service]) => service.volumes ?? []);
  for (const mount of mounts) if (mount.type === "volume" && mount.source === key) mount.source = twin;
}
