import type { RunContext } from "../../../context.js";
import type { Labels } from "../../../platforms/docker/engine/container-types.js";
import { type Engine } from "../../../platforms/docker/engine/engine.js";
import { type Checkpoint, type SavedPlace } from "./store.js";
export interface OverlayRequest {
    place: SavedPlace;
    /** The volume to make. */
    volume: {
        Name: string;
        Labels: Labels;
    };
    checkpoint: Checkpoint;
    archive: string;
    /** Throws unless the archive is as it was saved. */
    verify(): Promise<void>;
    /** Any that the engine has, for a container that is never started. */
    image: string;
}
export declare function mayOverlay(engine: Engine): Promise<boolean>;
/** Resolves to false, with no volume made, when it has to be a copy after all. */
export declare function makeOverlay(context: RunContext, request: OverlayRequest): Promise<boolean>;
/** Removes the unpacked volumes that no checkpoint counts on. The engine spares those that a run is using. */
export declare function pruneUnpacked(engine: Engine): Promise<void>;
