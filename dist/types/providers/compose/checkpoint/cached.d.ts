import type { JobCache } from "../../../context.js";
import type { PlannedLaunch } from "./key.js";
/** Puts into the store what an earlier job learnt about the stack, and then the checkpoint that this launch looks for. */
export declare function fetchCached(planned: PlannedLaunch, cache: JobCache): Promise<void>;
/** After a launch that found no checkpoint. `saved` is the key of the one that it made. */
export declare function keepCached(planned: PlannedLaunch, cache: JobCache, saved: string | undefined): Promise<void>;
