import type { LoadedManifest } from "../../manifest/loaded.js";
import type { Ledger, OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Cluster, Clusters, Pin } from "./cluster.js";
import { KUBERNETES } from "./names.js";

/** The run's cluster. Rejects with `UnreachableError`, or with the `Failure` that refuses its context. */
export function clusterOf(context: {
  connections: Connections;
  loaded: LoadedManifest;
  ledger?: Ledger;
}): Promise<Cluster> {
  const { connections, loaded, ledger } = context;
  return ledger && pinOf(ledger.record) ? clusterOfRun(ledger.record, connections) : chosenCluster(connections, loaded);
}

/** The cluster that this process works on. The first call chooses it. */
export async function chosenCluster(connections: Connections, loaded?: LoadedManifest): Promise<Cluster> {
  const clusters = await connections.get(connect);
  clusters.chosen ??= clusters.choose(loaded?.manifest.phases.launch?.kubernetes?.context);
  return clusters.chosen;
}

/** The cluster of any run, dead ones too. */
export async function clusterOfRun(run: OwnedResources, connections: Connections): Promise<Cluster> {
  const pin = pinOf(run);
  return pin ? (await connections.get(connect)).reach(pin) : chosenCluster(connections);
}

/** Undefined until the run has claimed its namespace. */
export function pinOf({ pinned }: OwnedResources): Pin | undefined {
  return pinned?.[KUBERNETES] as Pin | undefined;
}

async function connect(env: NodeJS.ProcessEnv, cutOff?: AbortSignal): Promise<Clusters> {
  return new (await import("./cluster.js")).Clusters(env, cutOff);
}
