import type { PlatformContext } from "../../context.js";
import type { OwnedResources } from "../../ownership/record.js";
import { type CallOptions } from "./api.js";
import type { Cluster } from "./cluster.js";
import type { WithConditions } from "./objects.js";
export declare const NAMESPACES = "/api/v1/namespaces";
export declare const POD_SECURITY = "pod-security.kubernetes.io/enforce";
/** Begins the key of each annotation that gives the path of a cluster-wide object which the namespace may own. */
export declare const OWNS = "dev.testenv.owns-";
export type Namespace = WithConditions;
/** Makes the run's namespace, which is also its marker, and its identity. */
export declare function claim(context: PlatformContext, { chosenSlot }: {
    chosenSlot: boolean;
}): Promise<void>;
export declare function keep(context: PlatformContext, lease: Pick<OwnedResources, "kept" | "expiresAt">): Promise<void>;
/** The namespaces of one slot, or of all. */
export declare function slotNamespaces({ api }: Cluster, slot?: string, options?: CallOptions): Promise<Namespace[]>;
/** Every run that has a namespace here, as far as that tells. */
export declare function markedRuns(cluster: Cluster): Promise<OwnedResources[]>;
export declare function runOf({ metadata: { labels, annotations } }: Namespace): OwnedResources | undefined;
/** False for one that is on its way out. */
export declare function isStanding({ metadata: { deletionTimestamp } }: Namespace): boolean;
