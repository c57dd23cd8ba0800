import type { Kind } from "../cluster.js";
import type { ApiObject, Condition, ContainerStatus } from "../objects.js";
/** One object at one time. It holds no value of the object's, so it may be written to disk. */
export interface Snapshot {
    kind: string;
    name: string;
    namespace?: string;
    version: string;
    generation?: number;
    /** A digest of each field, such as `spec.replicas`, `data.KEY` or `metadata.labels.app`. */
    fields: Record<string, string>;
    /** The fields that only its controllers have written. */
    controllerFields: string[];
    /** The uid of the object that controls it. */
    owner?: string;
    /** Nobody but a controller has written to it. */
    isControllerMade: boolean;
    isTerminating: boolean;
    /** Its removal is in the course of things, as that of a finished pod is. */
    isDisposable: boolean;
    /** It is in the middle of a rollout or of scaling, and so removes pods. */
    isRolling: boolean;
    replicas?: number;
    restarts: number;
    /** The workload that it scales down to nothing, as KEDA does. */
    scales?: string;
    /** The namespaces that it names. */
    mentions: string[];
    /** The names by which it may mean a cluster-wide object. */
    refers: string[];
}
export interface AnyObject extends ApiObject {
    metadata: ApiObject["metadata"] & {
        generation?: number;
        managedFields?: {
            manager: string;
            subresource?: string;
            fieldsV1?: FieldSet;
        }[];
    };
    spec?: {
        replicas?: number;
        ttlSecondsAfterFinished?: number;
        scaleTargetRef?: {
            name?: string;
        };
    };
    status?: {
        phase?: string;
        replicas?: number;
        updatedReplicas?: number;
        updatedNumberScheduled?: number;
        desiredNumberScheduled?: number;
        conditions?: Condition[];
        containerStatuses?: ContainerStatus[];
    };
}
interface FieldSet {
    [key: string]: FieldSet;
}
/** Of these, only metadata is ever asked for: a Secret is none of our business, and a CRD is large. */
export declare function isMetadataOnly({ apiVersion, kind }: Kind): boolean;
export declare function snapshotOf(object: AnyObject, kind: Kind): Snapshot;
export {};
