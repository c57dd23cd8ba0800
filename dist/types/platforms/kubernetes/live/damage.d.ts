import type { Snapshot } from "./snapshot.js";
/** All that has been seen of one object. */
export interface History {
    first: Snapshot;
    last: Snapshot;
    /** It was made during the run. */
    isNew?: boolean;
    isGone?: boolean;
    /** The fields that somebody other than its controllers has changed. */
    changed: string[];
    /** It has had cause to remove what it owns: it was scaled down, or its specification changed. */
    hasShed?: boolean;
}
/** By uid. */
export type Histories = ReadonlyMap<string, History>;
export interface LiveScope {
    namespaces: readonly string[];
    /** `live.ignore`. */
    ignore: readonly string[];
}
export declare function beginHistory(snapshot: Snapshot, isNew: boolean): History;
/** Judges one step, so that a change which a later step undoes stays on record. */
export declare function advance(history: History, next: Snapshot, isDeleted: boolean): void;
/** What was made during the run is of no interest when it is a controller's, or a one-off such as `kubectl run` makes. */
export declare function isPassing({ owner, isControllerMade, kind }: Snapshot): boolean;
/** The objects in the live namespaces, and the cluster-wide ones that name them or that they name. */
export declare function liveObjects(all: Histories, { namespaces, ignore }: LiveScope): History[];
/** Everything that was done to the live objects, in words. */
export declare function findDamage(all: Histories, scope: LiveScope): string[];
/** The pods in which a container was restarted. The cluster does not tell a crash from a signal. */
export declare function findRestarts(live: History[]): string[];
