import type { Released, ReleaseOptions } from "../platforms/platform.js";
import { type OwnedResources } from "./record.js";
/**
 * Removes all that a run made. Safe to repeat, and to run twice at once. Resolves to what remains, in words.
 * The markers and the record go last, so that whatever remains can still be found.
 */
export declare function release(run: OwnedResources, options: ReleaseOptions): Promise<string[]>;
/** The first half of `release`. Processes go first, since they could still make things on the other platforms. */
export declare function releaseStack(run: OwnedResources, options: ReleaseOptions): Promise<Released>;
/** What the run has on the platforms that it shares with others. */
export declare function releaseShared(run: OwnedResources, options: ReleaseOptions): Promise<Released>;
/** For an entry that knows only the scratch folder. A kept stack stays. */
export declare function releaseScratch(scratch: string, env?: NodeJS.ProcessEnv): Promise<string[]>;
/** `release`, with connections of its own. */
export declare function releaseAfresh(run: OwnedResources, env?: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<string[]>;
