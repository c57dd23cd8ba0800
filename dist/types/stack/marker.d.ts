import type { Engine } from "../docker/engine.js";
import type { Volume } from "../docker/volumes.js";
import { type Holdings } from "./record.js";
export declare function ownershipLabels({ slot, repo }: Holdings["place"]): Record<string, string>;
/**
 * Writes the run's lease and one of its projects on the engine, as an empty volume. Labels cannot change, so each
 * later fact is another marker, told apart by `suffix`. False when another run got that name first.
 */
export declare function mark(engine: Engine, run: Holdings, project: string, suffix?: string): Promise<boolean>;
export declare function isMarker(volume: Volume): boolean;
/** Every run that has markers on the engine, as far as they tell. */
export declare function markedRuns(engine: Engine): Promise<Holdings[]>;
export declare function nothingHeld(): Pick<Holdings, "projects" | "made" | "files">;
