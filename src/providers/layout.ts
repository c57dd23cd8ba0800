import { UsageError } from "../errors.js";
import type { Group } from "../host/groups.js";
import { suggest } from "../manifest/nearest.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { sketchTarget } from "../manifest/target.js";
import { addressedPortKeys, portKey, targetsOf } from "../manifest/uses.js";
import type { UsedImage } from "../result/schema.js";

/** Where a launched stack is. Plain data, kept in the run record. */
export interface Layout {
  /** The Compose project to look in; absent for host processes alone. */
  project?: string;
  services: Record<string, ServiceLayout>;
  /** Ports by placeholder key (`api`, `db_5432`) that no service's entry gives, as a provisioner reports them. */
  ports?: Record<string, number>;
  /** Other placeholders that a provisioner filled. */
  reported?: { slot?: string; project?: string; slot_data_path?: string };
  images?: UsedImage[];
}

export interface ServiceLayout {
  /** The name of the provider that started it. */
  provider: string;
  /** A host process's. */
  group?: Group;
  /** In the order of the compose file: the first is the service's default. */
  ports: PublishedPort[];
}

export interface PublishedPort {
  containerPort: number;
  protocol: "tcp" | "udp";
  /** Where this process dials it: 127.0.0.1 with a local engine. */
  host: string;
  port: number;
  /** The host ports that the compose files give it. For commands, these lead to `port`. */
  was?: number[];
}

/** The host port behind each port placeholder of a launched stack. */
export function portsByKey({ services, ports = {} }: Layout): Map<string, number> {
  const found = new Map<string, number>();
  for (const [name, service] of Object.entries(services)) {
    for (const { containerPort, port } of service.ports) {
      for (const key of [portKey(name), portKey(name, containerPort)]) if (!found.has(key)) found.set(key, port);
    }
  }
  for (const [key, port] of Object.entries(ports)) found.set(portKey(key), port);
  return found;
}

export function knownService({ services }: Layout, name: string): string {
  if (Object.hasOwn(services, name)) return name;
  throw new UsageError(`the stack has no service "${name}"${suggest(name, Object.keys(services))}`);
}

/** By service, the TCP ports that the manifest addresses. */
export function addressedPorts(
  manifest: Manifest,
  layout: Layout,
  namedPorts: ReadonlyMap<string, number>,
): Map<string, PublishedPort[]> {
  const byKey = portsByKey(layout);
  const hostPorts = new Set(addressedPortKeys(manifest).map((key) => byKey.get(key) ?? namedPorts.get(key)));
  for (const { value } of targetsOf(manifest)) {
    const target = sketchTarget(value);
    if (target?.kind === "port") hostPorts.add(target.port);
  }
  const addressed = new Map<string, PublishedPort[]>();
  for (const [service, { ports }] of Object.entries(layout.services)) {
    const found = ports.filter(({ port, protocol }) => protocol === "tcp" && hostPorts.has(port));
    if (found.length > 0) addressed.set(service, found);
  }
  return addressed;
}
