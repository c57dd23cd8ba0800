import type { CheckContext } from "../context.js";
/**
 * A live stack may bind the repository, or the temp folder. The run's own files there name the slot, and the
 * committed tests name the markers: neither is live data. The answer is worked out at the first hit.
 */
export declare function ownFileTest(check: CheckContext): (path: string) => Promise<boolean>;
