import { SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";
/** Two runs of one repo, from launch to teardown. */
export declare function lifecycle(suite: Suite): Promise<void>;
export declare function crash(suite: Suite): Promise<void>;
export declare function leavesNothing(suite: Suite, run: SampleRun): Promise<void>;
