import type { CheckContext, LiveDataSearch } from "../../../checks/context.js";
import type { LiveWatch } from "../live/watch.js";
/** A finding for each claim of the live stack. A pod of ours in its namespace would change it, so its own pods read them. */
export declare function searchLiveData(needles: string[], watch: LiveWatch, { context }: CheckContext): Promise<LiveDataSearch>;
