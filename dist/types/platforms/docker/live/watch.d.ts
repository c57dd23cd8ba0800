import type { RunContext } from "../../../context.js";
import type { Engine } from "../engine/engine.js";
import type { Snapshot } from "./snapshot.js";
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
    /** What git and the compose files add to `liveClues`. */
    private clues;
    private readonly incidents;
    /** For each container, when each command was last started in it. */
    private readonly execs;
    private readonly files;
    private constructor();
    static start(context: RunContext, engine: Engine): Promise<LiveWatch>;
    /** Every Compose project's things before the run. */
    get first(): Snapshot;
    get watched(): Watched;
    /** Takes in what has turned out to be live since the last call. */
    widen(context: RunContext): Promise<void>;
    /** Inspects the live containers that have not been yet. False when there were none. */
    private inspect;
    /**
     * All that has been done to the live stack so far, in words, and the containers that exited by themselves.
     * `doubts` are what may as well have been done to it as by it.
     */
    review(context: RunContext): Promise<{
        damage: string[];
        ownExits: string[];
        doubts: string[];
    }>;
    private copiesInto;
    /** Less those that a run's guard has on note: it puts them back. Once it has, one that is still wrong counts. */
    private tagsToJudge;
    private note;
    private record;
    /** What was made after the first snapshot cannot be the live stack's. */
    private concerns;
    private save;
}
