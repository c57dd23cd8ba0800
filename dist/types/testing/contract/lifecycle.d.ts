import { Specimen } from "./specimen.js";
import type { Trial } from "./trial.js";
/** Two runs of one repo, from launch to teardown. */
export declare function lifecycle(trial: Trial): Promise<void>;
export declare function crash(trial: Trial): Promise<void>;
export declare function leavesNothing(trial: Trial, specimen: Specimen): Promise<void>;
