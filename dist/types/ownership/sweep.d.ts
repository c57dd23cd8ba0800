import type { LoadedManifest } from "../manifest/loaded.js";
import type { Connections } from "../platforms/connections.js";
import type { SharedPlatform } from "../platforms/platform.js";
import { type OwnedResources, type RunRecord } from "./record.js";
/** `unknown`: its owner is on another machine or in another container, and its lease still runs. */
export type RunState = "alive" | "kept" | "unknown" | "dead" | "expired";
export interface Sweep {
    runs: {
        slot: string;
        state: RunState | "unmarked";
        things: string[];
        remaining?: string[];
    }[];
    spared: {
        slot: string;
        state: RunState | "unmarked";
    }[];
}
/** Lists, and with `remove` releases, what abandoned runs left. A slot that is named is spared only while its owner runs. */
export declare function sweep(platforms: SharedPlatform[], connections: Connections, { slot, remove }: {
    slot?: string;
    remove: boolean;
}): Promise<Sweep>;
export declare function runState(run: OwnedResources): RunState;
/** Whether a run of this machine has no scratch folder any more, as after a reboot that emptied the temp folder. */
export declare function hasLostRecord({ owner, place }: OwnedResources): boolean;
export declare function isAbandoned(run: OwnedResources): boolean;
/** The dead are read twice: what was read while an owner lived may be out of date, as when `up` has kept its stack since. */
export declare function judgeRuns(platforms: SharedPlatform[], connections: Connections): Promise<{
    run: OwnedResources;
    state: RunState;
}[]>;
/** Every run with a marker on one of the platforms, or a scratch folder of this user's. Where it has both, the record tells more. */
export declare function findRuns(platforms: SharedPlatform[], connections: Connections): Promise<OwnedResources[]>;
export declare function localRecords(): RunRecord[];
/** The platforms that answer, and why those that should do not. Of a manifest, that is the one its stack runs on. */
export declare function reachPlatforms(connections: Connections, loaded?: LoadedManifest): Promise<{
    platforms: SharedPlatform[];
    unseen: string[];
}>;
