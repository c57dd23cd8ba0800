import type { RunInfo } from "../../../context.js";
import { type Pod, type WithConditions } from "../../../platforms/kubernetes/objects.js";
import type { PodInspector } from "./inside.js";
import { type Inventory, type Workload } from "./inventory.js";
import { Listening } from "./listening.js";
import { type Obstacle } from "./obstacles.js";
import type { NamespaceWatch } from "./watch.js";
/** What is waited for: a workload, or the pods that an operator makes for a Service. */
export type Goal = Pick<Workload, "id" | "service"> & {
    workload?: Workload;
};
export interface GoalOptions {
    inventory: Inventory;
    inspector: PodInspector;
    /** The cluster may add nodes. */
    grows: boolean;
}
/** Says what keeps each goal from being reached, as the namespace is now. */
export declare class Goals {
    private readonly context;
    private readonly watch;
    private readonly options;
    /** By service, the pods' ports that the manifest addresses. */
    addressed: Map<string, (string | number)[]>;
    /** Those that were reached at some time. */
    readonly reached: Set<string>;
    readonly listening: Listening;
    constructor(context: RunInfo, watch: NamespaceWatch, options: GoalOptions);
    /** All that a ready stack has reached. */
    all(): Goal[];
    of(ids: string[]): Goal[];
    obstacle(goal: Goal): Obstacle | undefined;
    podsOf({ id, service, workload }: Goal): Pod[];
    jobOf(id: string): WithConditions | undefined;
    private jobObstacle;
    private prospects;
    private wantedOf;
}
