import type { PlatformContext } from "../../context.js";
import type { Cluster } from "./cluster.js";
/**
 * Closes the namespace, and proves it. A cluster stores a NetworkPolicy whether or not anything enforces it, so one pod
 * shows that there is a route before the policy, and a second that there is none from the moment a pod starts.
 */
export declare function encloseEgress(context: PlatformContext, cluster: Cluster): Promise<void>;
