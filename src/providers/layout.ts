import { UsageError } from "../errors.js";
import { suggest } from "../manifest/nearest.js";
import { portKey } from "../manifest/uses.js";
import type { Layout } from "./provider.js";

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
