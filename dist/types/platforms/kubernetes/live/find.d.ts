import type { RunContext } from "../../../context.js";
import { type LiveStack } from "../../live.js";
import type { Cluster } from "../cluster.js";
import { type Pod, type Service } from "../objects.js";
export interface Workloads {
    pods: Pod[];
    services: Service[];
}
/** What runs in the live namespaces now, as far as the user may see it. */
export declare function liveWorkloads(context: RunContext, cluster: Cluster): Promise<Workloads>;
export declare function findLive(context: RunContext): Promise<LiveStack>;
