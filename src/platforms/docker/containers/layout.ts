import { compareText } from "../../../host/text-order.js";
import type { Layout, PublishedPort } from "../../../providers/layout.js";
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
  return ports.sort((a, b) => compareText(a.protocol, b.protocol) || a.containerPort - b.containerPort);
}
