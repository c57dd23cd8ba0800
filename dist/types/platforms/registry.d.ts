import type { LoadedManifest } from "../manifest/loaded.js";
import type { Connections } from "./connections.js";
import type { SharedPlatform } from "./platform.js";
export { hostPlatform } from "./host/index.js";
export declare const SHARED_PLATFORMS: readonly SharedPlatform[];
/** Where the manifest's stack runs, and where the live one is looked for. For a stack on the host, that is Docker. */
export declare function stackPlatform(loaded: LoadedManifest): SharedPlatform;
/** Those on which the run may have made something. */
export declare function claimedPlatforms({ platforms }: {
    platforms: string[];
}): SharedPlatform[];
/** The stack's platform; undefined when it does not answer and the manifest can do without. */
export declare function reachablePlatform(loaded: LoadedManifest, connections: Connections): Promise<SharedPlatform | undefined>;
