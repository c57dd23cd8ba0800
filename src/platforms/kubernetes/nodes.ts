import { unless } from "./api.js";
import type { Cluster } from "./cluster.js";
import { addressFacing } from "./local.js";

interface Node {
  status: { allocatable: { cpu: string; memory: string }; addresses: { type: string; address: string }[] };
}

const POWERS = "kMGTPE";

/** What the nodes offer to pods, all together. */
export async function capacity({ api }: Cluster): Promise<{ bytes: number; cpus: number }> {
  const nodes = await api.list<Node>("/api/v1/nodes");
  const sum = (key: "cpu" | "memory"): number =>
    nodes.reduce((total, { status }) => total + quantity(status.allocatable[key]), 0);
  return { bytes: sum("memory"), cpus: sum("cpu") };
}

/** How a pod reaches a listener on this machine. The listener must be bound to more than loopback. */
export async function hostAddress({ api, isLocal }: Cluster, env: NodeJS.ProcessEnv): Promise<string> {
  if (env.TESTENV_DOCKER_HOST_ADDR) return env.TESTENV_DOCKER_HOST_ADDR;
  const [node] = (await unless([403], api.list<Node>("/api/v1/nodes", { query: { limit: 1 } }))) ?? [];
  const own = addressFacing(node?.status.addresses.find(({ type }) => type === "InternalIP")?.address ?? "");
  if (own !== undefined) return own;
  if (isLocal && process.platform === "darwin") return "host.docker.internal";
  throw new Error(
    "this machine shares no network with the cluster's nodes: set TESTENV_DOCKER_HOST_ADDR to the address at which pods reach it",
  );
}

export function quantity(text: string): number {
  const [, amount = "0", unit = "", binary] = /^([\d.]+(?:e\d+)?)([a-zA-Z]?)(i?)$/.exec(text) ?? [];
  if (unit === "" || unit === "m") return Number(amount) / (unit ? 1000 : 1);
  return Number(amount) * (binary ? 1024 : 1000) ** (POWERS.indexOf(unit.replace("K", "k")) + 1);
}
