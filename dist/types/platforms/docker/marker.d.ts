import type { OwnedResources } from "../../ownership/record.js";
import type { Engine } from "./engine/engine.js";
import type { Volume } from "./engine/volumes.js";
/**
 * Writes the run's lease and one of its projects on the engine, as an empty volume. Labels cannot change, so each
 * later fact is another marker, told apart by `suffix`. False when another run got that name first.
 */
export declare function mark(engine: Engine, run: OwnedResources, project: string, suffix?: string): Promise<boolean>;
export declare function isMarker(volume: Volume): boolean;
/** Every run that has markers on the engine, as far as they tell. */
export declare function markedRuns(engine: Engine): Promise<OwnedResources[]>;
