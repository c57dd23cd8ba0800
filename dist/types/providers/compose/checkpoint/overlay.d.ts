import type { RunContext } from "../../../context.js";
import type { Labels } from "../../../platforms/docker/engine/container-types.js";
import { type Engine } from "../../../platforms/docker/engine/engine.js";
import type { PlannedLaunch } from "./key.js";
import { type Checkpoint, type Description, type SavedPlace } from "./store.js";
interface Unpacking {
    place: SavedPlace;
    checkpoint: Pick<Checkpoint, "path" | "savedAt">;
    archive: string;
    /** From `overlayImage`. */
    image: string;
}
export interface OverlayRequest extends Unpacking {
    /** The volume to make. */
    volume: {
        Name: string;
        Labels: Labels;
    };
    /** Throws unless the archive is as it was saved. */
    verify(): Promise<void>;
}
/** An image for containers that are never started. Undefined where this engine cannot have the stack's data overlaid. */
export declare function overlayImage({ context, isolated }: PlannedLaunch, { databases }: Description): Promise<string | undefined>;
/** Resolves to false, with no volume made, when it has to be a copy after all. */
export declare function makeOverlay(context: RunContext, request: OverlayRequest): Promise<boolean>;
/**
 * For a checkpoint that is not in the store yet. The volume is the run's, and goes with it, until the function that this
 * resolves to is called.
 */
export declare function unpackAhead(context: RunContext, request: Unpacking): Promise<() => void>;
/** Removes the unpacked volumes that no checkpoint counts on. The engine spares those that a run is using. */
export declare function pruneUnpacked(engine: Engine): Promise<void>;
export {};
