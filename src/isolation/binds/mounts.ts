import { join } from "node:path";
import { type ComposeModel, type ComposeMount, type ComposeService, type ComposeVolume, literal } from "../model.js";
import type { HostPath } from "../paths.js";
import type { Facts } from "../rule.js";

export interface Bind {
  name: string;
  service: ComposeService;
  mount: ComposeMount;
  /** As the model has it. */
  source: string;
  host: HostPath;
}

/** Every host path that a model hands to a container. */
export function hostPathsOf({ services, configs, secrets, volumes }: ComposeModel): string[] {
  const mounts = Object.values(services).flatMap((service) => service.volumes ?? []);
  return [
    ...mounts.map(({ type, source }) => (type === "bind" ? source : undefined)),
    ...mounts.flatMap((mount) => {
      const device = mount.volume?.subpath && volumes?.[mount.source ?? ""]?.driver_opts?.device;
      return device ? subpathOf(device, mount) : [];
    }),
    ...[...Object.values(configs ?? {}), ...Object.values(secrets ?? {})].map(({ file }) => file),
    ...Object.values(volumes ?? {}).map(({ driver_opts }) => driver_opts?.device),
  ].flatMap((path) => (path?.startsWith("/") ? [literal(path)] : []));
}

/** The host folder of a volume that is a bind by another name. */
export function boundFolder({ driver_opts: { o = "", device } = {} }: ComposeVolume): string | undefined {
  return /\br?bind\b/.test(o) && device?.startsWith("/") ? literal(device) : undefined;
}

/** The part of a volume's folder that this mount shows. */
export function subpathOf(folder: string, { volume }: ComposeMount): string {
  return volume?.subpath ? join(folder, volume.subpath) : folder;
}

/** A service's binds, and the files of its configs and secrets, which Compose binds read-only. */
export function bindsOf(
  name: string,
  service: ComposeService,
  model: ComposeModel,
  facts: Pick<Facts, "paths">,
): Bind[] {
  const files = [
    ...(service.configs ?? []).map(({ source }) => model.configs?.[source]?.file),
    ...(service.secrets ?? []).map(({ source }) => model.secrets?.[source]?.file),
  ].map((source): ComposeMount => ({ type: "grant", source, target: "", read_only: true }));
  return [...(service.volumes ?? []).filter(({ type }) => type === "bind"), ...files].flatMap((mount) => {
    if (mount.source === undefined) return [];
    const source = literal(mount.source);
    return [{ name, service, mount, source, host: facts.paths.get(source) ?? { real: source, kind: "missing" } }];
  });
}
