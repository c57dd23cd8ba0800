import type { LoadedManifest } from "../../manifest/loaded.js";
import type { Ledger, OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Cluster, Pin } from "./cluster.js";
/** The run's cluster. Rejects with `UnreachableError`, or with the `Failure` that refuses its context. */
export declare function clusterOf(context: {
    connections: Connections;
    loaded: LoadedManifest;
    ledger?: Ledger;
}): Promise<Cluster>;
/** The cluster that this process works on. The first call chooses it. */
export declare function chosenCluster(connections: Connections, loaded?: LoadedManifest): Promise<Cluster>;
/** The cluster of any run, dead ones too. */
export declare function clusterOfRun(run: OwnedResources, connections: Connections): Promise<Cluster>;
/** Undefined until the run has claimed its namespace. */
export declare function pinOf({ pinned }: OwnedResources): Pin | undefined;
