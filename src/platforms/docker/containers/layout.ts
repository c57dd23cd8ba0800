import type { Manifest } from "../../../manifest/schema/manifest.js";
import { sketchTarget } from "../../../manifest/target.js";
import { addressedPortKeys, targetsOf } from "../../../manifest/uses.js";
import type { Layout, PublishedPort } from "../../../providers/layout.js";
import { portsByKey } from "../../../providers/layout.js";
import type { Container } from "../engine/container-types.js";
import { dialHost, type Publishing } from "../engine/publishing.js";
import { byService } from "./project.js";

/** Each service's ports, as its first replica publishes them, lowest container port first. */
export function layoutOf(containers: Container[], publishing: Publishing, provider: string): Layout["services"] {
  const entries = [...byService(containers)].map(([service, [first]]) => {
    return [service, { provider, ports: first ? publishedPorts(first, publishing) : [] }] as const;
  });
  return Object.fromEntries(entries);
}

function publishedPorts({ NetworkSettings, HostConfig }: Container, publishing: Publishing): PublishedPort[] {
  // A container that is not running has only the bindings that were asked for.
  const bindings = { ...HostConfig.PortBindings, ...NetworkSettings.Ports };
  const ports = Object.entries(bindings).flatMap(([key, bound]): PublishedPort[] => {
    const [containerPort, protocol] = key.split("/");
    const ipv4 = bound?.filter(({ HostIp }) => !HostIp.includes(":")) ?? [];
    const binding = ipv4.find(({ HostIp }) => HostIp === publishing.bind) ?? ipv4[0] ?? bound?.[0];
    const port = Number(binding?.HostPort);
    if (!binding || !port || (protocol !== "tcp" && protocol !== "udp")) return [];
    return [{ containerPort: Number(containerPort), protocol, host: dialHost(publishing, binding.HostIp), port }];
  });
  return ports.sort((a, b) => a.protocol.localeCompare(b.protocol) || a.containerPort - b.containerPort);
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
