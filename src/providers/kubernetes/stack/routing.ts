import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "../../../platforms/kubernetes/api.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import type { Pod, Service } from "../../../platforms/kubernetes/objects.js";
import { isReady, portIn } from "../../../platforms/kubernetes/pods.js";
import type { PodInspector } from "./inside.js";
import { type Inventory, isPodOf } from "./inventory.js";
import type { NamespaceWatch } from "./watch.js";

/** kube-proxy writes its rules at most once a second, so a Service leads to a pod up to that long after it is ready. */
const LAG_MS = 1200;

export interface RoutingParts {
  api: Api;
  namespace: string;
  inventory: Inventory;
  inspector: PodInspector;
  watch: NamespaceWatch;
  /** By pod, the ports on which it listens. */
  open: ReadonlyMap<string, number[]>;
}

/** Resolves when the Services lead to their pods from inside: when a pod shows it, or else when it must be so. */
export async function routed(parts: RoutingParts, lastReadyAt: number): Promise<void> {
  const { watch, inspector } = parts;
  const leftMs = (): number => Math.max(0, lastReadyAt + LAG_MS - performance.now());
  const pods = watch.pods.items.filter(isReady);
  if (leftMs() === 0 || pods.length === 0) return;
  const addresses = await addressesOf(parts, pods);
  if (addresses.length === 0) return;
  // A pod that fails for as long as it tries may be under a NetworkPolicy.
  for (const pod of pods) if ((await inspector.reaches(pod, addresses, watch.signal)) || leftMs() === 0) return;
  await sleep(leftMs(), undefined, { signal: watch.signal });
}

/** For each Service that has an address, one port on which a pod listens. */
async function addressesOf(parts: RoutingParts, pods: Pod[]): Promise<string[]> {
  const { api, namespace, inventory, watch, open } = parts;
  const services = await api.list<Service>(pathIn(namespace, "services"), { signal: watch.signal });
  return services.flatMap(({ metadata, spec: { clusterIP = "None" } }) => {
    const member = inventory.members[metadata.name];
    const served = member?.ports.find(({ target }) =>
      pods.some((pod) => isPodOf(member, pod) && open.get(pod.metadata.uid)?.includes(portIn(pod, target) ?? 0)),
    );
    return served && clusterIP !== "None" ? `${clusterIP}/${served.port}` : [];
  });
}
