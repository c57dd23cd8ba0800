import type { LoadedManifest } from "../manifest/loaded.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { type Diagnosis } from "./diagnosis.js";
/** Whether the stack can be isolated, which images it lacks, and the live stack beside it. */
export declare function checkStack(loaded: LoadedManifest | undefined, profile: string, engine: Engine | undefined): Promise<Diagnosis[]>;
/** The same, from what any platform tells. */
export declare function checkPlannedStack(loaded: LoadedManifest, profile: string): Promise<Diagnosis[]>;
