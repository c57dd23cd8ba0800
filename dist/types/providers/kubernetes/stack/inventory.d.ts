import type { RunInfo } from "../../../context.js";
import { type Pod, type PodSpec } from "../../../platforms/kubernetes/objects.js";
import { type KubeObject, type Stage } from "../objects.js";
/** On a pod: the `Kind/name` of the object in the files that it comes from. */
export declare const WORKLOAD = "dev.testenv.workload";
/** What the files make, without their settings. Any process of the run can read it. */
export interface Inventory {
    workloads: Workload[];
    members: Record<string, Member>;
    /** It has custom resources, whose operators may yet make a Secret or a claim that a pod needs. */
    hasOperators: boolean;
}
/** An object that makes pods. */
export interface Workload {
    /** `Deployment/api`. */
    id: string;
    kind: string;
    name: string;
    /** How many pods it is to have. A CronJob or a suspended Job has none; the cluster counts a DaemonSet's. */
    replicas: number;
    /** The member in whose name its failures are reported. */
    service: string;
    /** The launch has waited for it. */
    isHook: boolean;
}
/** A service of the stack: a Service, or a workload that none selects. */
export interface Member {
    /** Set for a Service. */
    selector?: Record<string, string>;
    workloads: string[];
    /** TCP only. `target` is the pod's port, or its name. */
    ports: {
        port: number;
        target: number | string;
    }[];
}
interface Template {
    metadata?: {
        labels?: Record<string, string>;
        annotations?: Record<string, string>;
    };
    spec?: Partial<PodSpec>;
}
/** Undefined for an object that makes no pods by a means that we know. */
export declare function templateOf(object: KubeObject): Template | undefined;
export declare function runsOnce(id: string): boolean;
export declare function inventoryOf(stages: Stage[]): Inventory;
/** The pods of an operator are known by a Service's selector alone. */
export declare function isPodOf({ selector, workloads }: Member, { metadata }: Pod): boolean;
/** The services that the pod belongs to, its workload's first. A pod that a test made has none. */
export declare function servicesOf({ workloads, members }: Inventory, pod: Pod): string[];
export declare function workloadOf({ metadata }: Pod): string | undefined;
export declare function saveInventory({ place }: RunInfo, inventory: Inventory): void;
export declare function loadInventory(scratch: string): Inventory;
export {};
