import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { CheckpointHooks, StartOrder } from "../launch-order.js";
import type { PlannedLaunch } from "./key.js";
import { type Miss } from "./lookup.js";
/** A launch that saves a checkpoint on its way. Whatever keeps it from that, the launch goes on. */
export declare class Saving implements CheckpointHooks {
    private readonly planned;
    private readonly miss;
    private readonly options;
    readonly skipped: never[];
    private readonly folder;
    private readonly noted;
    private readonly passed;
    private readonly stalled;
    private stallTimer;
    private tracker;
    private places;
    private stopped;
    /** The services that would have started by now, but for the checkpoint. */
    private readonly heldBack;
    /** Resolves to the checkpoint once its files are complete. */
    private packing;
    private isReady;
    /** Each resolves to the function that hands its volume over to the checkpoint. */
    private unpacking;
    constructor(planned: PlannedLaunch, miss: Miss, options: {
        patienceMs: number;
        keep?: boolean;
    });
    beforeCreate(): Promise<void>;
    hold(service: string, containers: Container[]): Promise<void>;
    run(order: StartOrder): Promise<void>;
    onReady(isSound: boolean): Promise<void>;
    private keep;
    /** A database that does not come back is no fault of the stack's, which never asked for a restart. */
    startOver(error: unknown): Promise<boolean>;
    /** What a one-shot wrote to a shared place cannot be undone, so that one does not run twice. */
    private mayHaveLackedService;
    private isOneShots;
    private saveWhenDue;
    private save;
    /** Spares the first run that restores it the wait. */
    private unpackIfSlow;
    /** It may have filled the disk. */
    private discard;
    private giveUp;
}
