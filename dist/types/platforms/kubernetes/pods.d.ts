import { type ClusterEvent, type Container, type ContainerStatus, type Pod, type Termination } from "./objects.js";
/** A container that has ended badly at least once. */
export interface Ending {
    status: ContainerStatus;
    /** The last time that it did. */
    last: Termination;
    /** How often the container has ended. */
    count: number;
    isDown: boolean;
}
export declare function isReady(pod: Pod): boolean;
export declare function isOver({ status }: Pod): boolean;
/** The oldest pod that is ready, else the oldest that runs. */
export declare function bestPod(pods: Pod[]): Pod | undefined;
export declare function oldestFirst(pods: Pod[]): Pod[];
/** Init containers first. */
export declare function statusesOf({ status }: Pod): ContainerStatus[];
export declare function containersOf({ spec }: Pod): Container[];
/** The pod's port of that number or name. */
export declare function portIn({ spec }: Pod, target: number | string): number | undefined;
/** The one that kubectl would choose if the pod says so, else the one with the service's port, else the first. */
export declare function mainContainer(pod: Pod, target?: number | string): string;
export declare function badEndings(pod: Pod): Ending[];
export declare function isOutOfMemory({ last }: Ending): boolean;
/** Follows a service's name, and is the same for the same crash. */
export declare function howItEnded(pod: Pod, ending: Ending): string;
/** Why the kubelet stopped one of its containers, and how often, from the events whose reason is `Killing`. */
export declare function failedProbe({ metadata }: Pod, killings: Iterable<ClusterEvent>): {
    how?: string;
    count: number;
};
/** Why the kubelet ended the whole pod, as when it is over its limit of storage. */
export declare function evictionOf({ status, metadata }: Pod): string | undefined;
