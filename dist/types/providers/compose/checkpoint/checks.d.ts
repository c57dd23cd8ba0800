import type { DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { type PlannedLaunch } from "./key.js";
import { type Miss } from "./lookup.js";
import { type Description, type SavedPlace } from "./store.js";
interface Saved {
    folder: string;
    places: Map<DataPlace, SavedPlace>;
    /** The containers of the databases. */
    stores: Container[];
}
/** Reads all back while the rest of the stack starts: it must be what the key says, and hold nothing of this run's. */
export declare function checkSaved(planned: PlannedLaunch, miss: Miss, saved: Saved): Promise<Description["files"]>;
export {};
