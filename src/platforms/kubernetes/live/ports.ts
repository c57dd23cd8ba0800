import { basename } from "node:path";
import { GroupFile, members } from "../../../host/groups.js";
import { findCommandLines } from "../../../host/process-table.js";
import { groupsPath } from "../../../ownership/record.js";
import type { Pod, Service } from "../objects.js";

export interface OpenPort {
  port: number;
  protocol: string;
  /** Such as `Service shop/api`. */
  holder: string;
}

/** The ports that these take on the nodes. The load balancer of a local cluster is this machine too. */
export function nodePorts(services: Service[], pods: Pod[], isLocal: boolean): OpenPort[] {
  const open = (kind: string, { metadata }: Service | Pod, port?: number, protocol = "TCP"): OpenPort[] =>
    port ? [{ port, protocol: protocol.toLowerCase(), holder: `${kind} ${metadata.namespace}/${metadata.name}` }] : [];
  return [
    ...services.flatMap((service) =>
      (service.spec.ports ?? []).flatMap(({ nodePort, port, protocol }) => [
        ...open("Service", service, nodePort, protocol),
        ...(isLocal && service.spec.type === "LoadBalancer" ? open("Service", service, port, protocol) : []),
      ]),
    ),
    ...pods.flatMap((pod) =>
      pod.spec.containers
        .flatMap(({ ports = [] }) => ports)
        .flatMap(({ hostPort, protocol }) => open("Pod", pod, hostPort, protocol)),
    ),
  ];
}

/** The local ports of each `kubectl port-forward` on this machine that the run did not start, wherever it leads. */
export function portForwards(scratch: string): OpenPort[] {
  const found = findCommandLines("port-forward").filter(({ words }) => forwardedPorts(words).length > 0);
  if (found.length === 0) return [];
  const own = new Set(members(new GroupFile(groupsPath(scratch)).read()).map(({ pid }) => pid));
  return found
    .filter(({ pid }) => !own.has(pid))
    .flatMap(({ pid, words }) =>
      forwardedPorts(words).map((port) => ({ port, protocol: "tcp", holder: `kubectl port-forward (process ${pid})` })),
    );
}

/** `8080` and `8080:80` name a local port. `:80` leaves it to chance, so no test can have it in its settings. */
export function forwardedPorts(words: string[]): number[] {
  const verb = words.indexOf("port-forward");
  // As in `k3s kubectl`, `microk8s.kubectl` and `kubectl1.34`. A shell that has it in its script opens no port.
  const isKubectl = words.slice(0, Math.min(verb, 2)).some((word) => /kubectl|^(oc|k)$/.test(basename(word)));
  if (verb < 0 || !isKubectl) return [];
  return words.flatMap((word, index) => {
    const port = /^(\d+)(:[\w-]+)?$/.exec(word)?.[1];
    return port && index > verb && !/^--?\w[^=]*$/.test(words[index - 1] ?? "") ? Number(port) : [];
  });
}
