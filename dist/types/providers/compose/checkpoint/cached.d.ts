import type { JobCache } from "../../../context.js";
import type { PlannedLaunch } from "./key.js";
import { type Hit, type Miss, type Unusable } from "./lookup.js";
/** `lookUp`, which first fetches what an earlier job learnt about the stack, and on a miss the checkpoint. */
export declare function lookUpCached(planned: PlannedLaunch, cache: JobCache): Promise<Hit | Miss | Unusable>;
/** After a launch that found no checkpoint. `saved` is the key of the one that it made. */
export declare function keepCached(planned: PlannedLaunch, cache: JobCache, saved: string | undefined): Promise<void>;
