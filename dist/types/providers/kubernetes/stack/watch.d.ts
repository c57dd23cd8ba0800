import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { Mirror } from "../../../platforms/kubernetes/mirror.js";
import type { ApiObject, ClusterEvent, Pod, WithConditions } from "../../../platforms/kubernetes/objects.js";
import type { Inventory } from "./inventory.js";
interface DaemonSet extends ApiObject {
    status: {
        observedGeneration?: number;
        desiredNumberScheduled: number;
    };
}
/** The run's namespace as it is now. */
export declare class NamespaceWatch {
    readonly signal: AbortSignal;
    pods: Mirror<Pod>;
    jobs: Mirror<WithConditions> | undefined;
    daemonSets: Mirror<DaemonSet> | undefined;
    /** The last event of each object, by its `Kind/name`. */
    readonly events: Map<string, ClusterEvent>;
    /** By uid. */
    readonly killings: Map<string, ClusterEvent>;
    /** The names of what pods refer to, by the kind's name in the kubelet's and the scheduler's messages. */
    private readonly needed;
    private readonly changes;
    private lost;
    private constructor();
    static open(cluster: Cluster, namespace: string, { workloads }: Inventory, signal: AbortSignal): Promise<NamespaceWatch>;
    /** Whether the object that a message calls not found is still missing. It may be minutes before the next try. */
    stillLacks(message: string): boolean;
    wake(): void;
    /** Resolves at the next change, or after this long. Throws when the watch has ended. */
    changed(atMostMs: number): Promise<void>;
    private note;
}
export {};
