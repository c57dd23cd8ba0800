import type { Engine } from "../docker/engine.js";
import { type Group } from "../host/groups.js";
import { type Holdings } from "./record.js";
export interface Owned {
    kind: "container" | "network" | "volume" | "image" | "marker";
    name: string;
    /** Those that a container mounts. */
    volumes?: string[];
    remove(): Promise<void>;
}
/** Process ids mean something only where the run was started. */
export declare function ownedGroups(run: Holdings): Group[];
/** What is on the engine and is the run's: by its label, by its projects, or by its record. */
export declare function ownedThings(engine: Engine, run: Holdings, signal?: AbortSignal): Promise<Owned[]>;
