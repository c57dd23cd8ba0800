import type { RunInfo } from "../../../context.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { Goals } from "./goals.js";
import type { PodInspector } from "./inside.js";
import { type Inventory } from "./inventory.js";
import type { NamespaceWatch } from "./watch.js";
export interface StackParts {
    cluster: Cluster;
    namespace: string;
    inventory: Inventory;
    inspector: PodInspector;
    /** Deletes a pod, and keeps its log. */
    discard(pod: Pod): Promise<void>;
}
/** Waits for a namespace's workloads, and gives up as soon as one cannot get there. */
export declare class Readiness {
    private readonly context;
    private readonly parts;
    readonly watch: NamespaceWatch;
    /** The goals without which the launch went on. */
    readonly givenUp: Set<string>;
    private readonly goals;
    /** When something last became ready. A crash before then may have been for want of it. */
    private progressAt;
    /** The pods that there were at that time, and how often each had been started. */
    private startsAtProgress;
    constructor(context: RunInfo, parts: StackParts, watch: NamespaceWatch);
    ready(timeoutMs: number, addressed: Goals["addressed"]): Promise<void>;
    /** Waits for these hooks. */
    finished(ids: string[], timeoutMs: number): Promise<void>;
    /** Gives these workloads a head start. What is wrong with them is reported by `ready`. */
    whileProgressing(ids: string[], timeoutMs: number): Promise<void>;
    /** Has a finished hook deleted, and waits until it is gone: a later one may take its name. */
    remove(id: string, deleteIt: () => Promise<void>): Promise<void>;
    /** Throws for a workload that has failed for good, or keeps crashing. */
    assertAlive(): void;
    private until;
    private pending;
    private noteProgress;
    /**
     * All else is ready, so these have nothing more to wait for, and a second crash is final. But a pod that is older
     * than that gets another try. Where a controller will replace it, it is deleted, which spares it a back-off of 10 s or more.
     */
    private judgeCrashes;
    private giveUp;
    /** Its crash is then reported with the tests. */
    private isSpared;
    /** Whether a container without a probe has ended, of which the kubelet has not told yet. */
    private hasUnreportedEnd;
    private routed;
}
