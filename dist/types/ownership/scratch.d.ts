import type { Sources } from "../manifest/loaded.js";
import type { SharedPlatform } from "../platforms/platform.js";
import { Ledger, type RunPaths } from "./record.js";
import { type Watchdog } from "./watchdog.js";
export interface Claim {
    ledger: Ledger;
    watchdog: Watchdog;
}
/**
 * The first root whose files the platform can mount. Undefined when there is none, or it does not say: what needs
 * the platform, or a mount, reports that later.
 */
export declare function visibleRoot(platform: SharedPlatform | undefined, { env, signal }?: {
    env?: NodeJS.ProcessEnv;
    signal?: AbortSignal;
}): Promise<string | undefined>;
/** Takes the slot on this machine. The watchdog is there before the folder is. */
export declare function claimScratch(place: RunPaths, env: NodeJS.ProcessEnv, sources?: Sources): Promise<Claim>;
/** The manifest as it was at launch, which is the one that tears the stack down. */
export declare function launchedSources({ scratch }: RunPaths): Sources;
/** A private, empty folder that is removed afterwards, even if this process is killed. */
export declare function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T>;
