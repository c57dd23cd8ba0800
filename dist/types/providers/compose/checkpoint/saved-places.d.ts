import type { DataPlace, DataPlaces } from "../../../platforms/docker/data/places.js";
import type { PlannedLaunch } from "./key.js";
import type { SavedPlace } from "./store.js";
/** The places of a launch that saves. Make it before anything can write to a bind. */
export declare class SavedPlaces {
    private readonly planned;
    readonly mounted: DataPlaces;
    /** Those that are saved whole, since they hold none of the user's files. */
    readonly whole: DataPlace[];
    /** Those that have been added to the checkpoint. */
    readonly added: Map<DataPlace, SavedPlace>;
    private readonly bound;
    constructor(planned: PlannedLaunch, mounted: DataPlaces);
    /** Those that are saved whole, and that one of these services may write to. */
    wholeOf(services: string[]): DataPlace[];
    /** Of a bind with the user's files, packs what has changed into the folder. */
    add(chosen: DataPlace[], folder: string): Promise<void>;
    private isOtherThan;
}
