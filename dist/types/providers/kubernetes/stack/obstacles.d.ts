import { type Pod } from "../../../platforms/kubernetes/objects.js";
import type { Workload } from "./inventory.js";
import type { NamespaceWatch } from "./watch.js";
/** Why something is not ready. */
export interface Obstacle {
    /** Follows the name of the pod, or of the service where there is no pod. */
    text: string;
    pod?: Pod;
    /** It will not pass once it has lasted this long. Default: it may until the time is up. */
    hopelessAfterMs?: number;
    /** How often it has crashed. */
    crashes?: number;
    /** It is a Job with tries left, so no number of crashes is final. */
    isRetried?: boolean;
    /** Those ends were with code 0, which no later look would call a crash. */
    endsWell?: boolean;
    /** An image is being pulled, which does not count toward the timeout. */
    isPulling?: boolean;
    isInInit?: boolean;
    /** A Secret, a ConfigMap or a claim of its pod's is not there. */
    lacksObject?: boolean;
    /** A registry, the network or the cluster is at fault, and not the stack. */
    isOutage?: boolean;
    help?: string;
}
/** What the cluster may still do by itself. */
export interface Prospects {
    /** An operator or a Job may yet make what a pod lacks. */
    makesObjects: boolean;
    /** It may add a node. */
    grows: boolean;
}
/** For a pod that is not ready, or not done. */
export declare function obstacleOf(pod: Pod, watch: NamespaceWatch, prospects: Prospects): Obstacle;
/** For a workload with too few pods. Pod Security, a quota or a missing account may keep its controller from making them. */
export declare function missingPods({ id, kind, name }: Workload, { events }: NamespaceWatch): Obstacle;
/** The one that is most likely to be the cause of the others. */
export declare function worst<Some extends Obstacle>(obstacles: Some[]): Some | undefined;
