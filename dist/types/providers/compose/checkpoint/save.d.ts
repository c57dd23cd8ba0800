import type { CheckpointHooks, StartOrder } from "../launch-order.js";
import type { PlannedLaunch } from "./key.js";
import { type Miss } from "./lookup.js";
/** A launch that saves a checkpoint on its way. Whatever keeps it from that, the launch goes on. */
export declare class Saving implements CheckpointHooks {
    private readonly planned;
    private readonly miss;
    private readonly patienceMs;
    readonly skipped: never[];
    private readonly folder;
    private readonly noted;
    private readonly passed;
    private readonly stalled;
    private stallTimer;
    private tracker;
    private readonly bound;
    private readonly places;
    private stopped;
    /** The services that would have started by now, but for the checkpoint. */
    private readonly heldBack;
    private mounted;
    /** Resolves to the checkpoint once its files are complete. */
    private packing;
    private isReady;
    /** Each resolves to the function that hands its volume over to the checkpoint. */
    private unpacking;
    constructor(planned: PlannedLaunch, miss: Miss, patienceMs: number);
    beforeCreate(): Promise<void>;
    hold(service: string): Promise<void>;
    run(order: StartOrder): Promise<void>;
    onReady(isSound: boolean): Promise<void>;
    private keep;
    /** A database that does not come back is no fault of the stack's, which never asked for a restart. */
    startOver(error: unknown): Promise<boolean>;
    /** What a one-shot wrote to a shared place cannot be undone, so that one does not run twice. */
    private mayHaveLackedService;
    private saveWhenDue;
    /** Returns the places that are saved whole, since they hold none of the user's files. */
    private noteBinds;
    /** Of a bind with the user's files, packs what has changed. */
    private notePlaces;
    private save;
    /** Spares the first run that restores it the wait. */
    private unpackIfSlow;
    /** A clean stop has a database write out all that it holds, unlogged tables too, and spares each restore a recovery. */
    private whileStopped;
    private saveDumpsAndLogs;
    private giveUp;
}
