import type { Engine } from "../docker/engine.js";
import type { Snapshot } from "../isolation/snapshot.js";
import type { RunContext } from "./context.js";
/** The live stack as the run first saw it. */
export interface Watched extends Snapshot {
    projects: string[];
}
/**
 * Watches the live stack from before the run's first step to its end. The first snapshot lists every Compose
 * project, since only the plan tells some of the live stack's names; just the live containers are inspected.
 * The snapshot and the incidents are written to the scratch folder, where a later process of the run takes them up.
 */
export declare class LiveWatch {
    private readonly context;
    private readonly engine;
    /** An earlier process began the watch, so for a time nobody heard the events. */
    readonly resumed: boolean;
    /** Why the events stream ended early, if it did. */
    lost: Error | undefined;
    close: () => void;
    private snapshot;
    private readonly incidents;
    private readonly files;
    private constructor();
    static start(context: RunContext, engine: Engine): Promise<LiveWatch>;
    /** Every Compose project's things before the run. */
    get first(): Snapshot;
    get watched(): Watched;
    /** Inspects the containers that have turned out to be live since the last call. False when there were none. */
    widen(): Promise<boolean>;
    /** All that has happened to the live stack so far, in words. */
    damage(): Promise<string[]>;
    private note;
    /** What was made after the first snapshot cannot be the live stack's. */
    private concerns;
    private save;
}
