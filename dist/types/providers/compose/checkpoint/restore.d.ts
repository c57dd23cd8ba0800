import type { CheckpointHooks, StartOrder } from "../launch-order.js";
import type { PlannedLaunch } from "./key.js";
import { type Hit } from "./lookup.js";
/** A launch that starts from a checkpoint, whose files are in `folder`. */
export declare class Restoring implements CheckpointHooks {
    private readonly planned;
    private readonly hit;
    private readonly folder;
    private readonly willReset;
    readonly skipped: string[];
    private readonly filled;
    private readonly passed;
    private readonly places;
    /** Resolves when the named volumes are filled. */
    private copying;
    /** Resolves when the helper that filled them is gone. */
    private cleanUp;
    private isFilled;
    /** `willReset`: a reset kills the database, whose recovery would have an overlay copy every file. */
    constructor(planned: PlannedLaunch, hit: Hit, folder: string, willReset: boolean);
    /**
     * Named volumes are filled while Compose creates the containers. It may begin once none is empty: the engine would
     * copy an image's files into such a one.
     */
    beforeCreate(): Promise<void>;
    hold(service: string): Promise<void>;
    run(order: StartOrder): Promise<void>;
    onReady(): Promise<void>;
    /** Whether it is the checkpoint's fault or the stack's, a launch without it tells. */
    startOver(error: unknown): Promise<boolean>;
    private namedVolumes;
    private overlay;
    private verify;
    /** What has no name before its container exists, and the logs of the one-shots. */
    private fillTheRest;
}
