import type { RunInfo } from "../../../context.js";
import { type ClusterEvent, type Pod, type WithConditions } from "../../../platforms/kubernetes/objects.js";
import type { Crash } from "../../provider.js";
import { type Inventory } from "./inventory.js";
export interface Seen {
    pods: Pod[];
    jobs: WithConditions[];
    /** The events whose reason is `Killing`. */
    killings: ClusterEvent[];
}
export declare class CrashCount {
    private readonly context;
    private readonly inventory;
    private readonly file;
    constructor(context: RunInfo, inventory: Inventory);
    /** What crashed on the way to being ready, and runs now, is only a warning. */
    forgive(pods: Pod[], killings: ClusterEvent[]): void;
    /** One that was restarted is reported once. One that stays down is reported each time. */
    collect({ pods, jobs, killings }: Seen): Crash[];
    /** Undefined for a pod that a test made, which it judges by itself. */
    serviceOf(pod: Pod): string | undefined;
    private read;
    private save;
}
