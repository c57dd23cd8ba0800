import type { PlatformContext } from "../../../context.js";
import type { Cluster } from "../cluster.js";
import { type CollectionState } from "./collection.js";
import type { Histories } from "./damage.js";
/**
 * Watches the live namespaces from before the run's first step to its end. A namespace that only the plan tells of is
 * read as it was at the start, and a later process of the run has the cluster replay what it missed.
 */
export declare class LiveWatch {
    private readonly context;
    private readonly cluster;
    private readonly start;
    /** What an earlier process saved. */
    private readonly earlier?;
    private readonly collections;
    private readonly closing;
    private widening;
    private constructor();
    static open(context: PlatformContext, cluster: Cluster): Promise<LiveWatch>;
    /** Where the live stack was looked for, whether there is such a namespace or not. */
    get sought(): string[];
    get namespaces(): string[];
    /** Those in which somebody had put something before the run. */
    get inhabited(): string[];
    get states(): CollectionState[];
    get histories(): Histories;
    get lost(): Error | undefined;
    /** Takes in the namespaces that have turned out to be live since the last call. */
    widen(context: PlatformContext): Promise<void>;
    /** Resolves once all that has happened by now has been seen. */
    catchUp(context: PlatformContext): Promise<void>;
    close(): void;
    /** False when there was nothing to add. */
    private add;
    private save;
}
