import type { Cluster, Kind } from "../cluster.js";
import { type History } from "./damage.js";
/** Plain data, from which a later process of the run goes on. */
export interface CollectionState {
    kind: Kind;
    namespace?: string;
    /** Up to where the changes have been taken in. Absent when the objects could not be listed. */
    version?: string;
    histories: Record<string, History>;
    /** For some time, only lists have shown what happened. */
    hasGap?: boolean;
}
/** The history of the objects of one kind, in one namespace or cluster-wide. */
export declare class Collection {
    private readonly cluster;
    private readonly known;
    /** The cluster stopped answering the watch. */
    lost: Error | undefined;
    private mirror;
    private readonly path;
    constructor(cluster: Cluster, known: CollectionState);
    get state(): CollectionState;
    /** Lists the objects as they are, or as they were at an earlier version while the cluster remembers that. */
    begin(signal: AbortSignal, earlier?: string): Promise<void>;
    follow(signal: AbortSignal): void;
    /** Resolves once all that has happened by now is in the histories. */
    catchUp(signal: AbortSignal): Promise<void>;
    private fallBackOn;
    private list;
    private take;
}
