import type { RunContext } from "../context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Connections } from "../platforms/connections.js";
import type { SharedPlatform } from "../platforms/platform.js";
/** Leases the ports that the manifest names, and finds `{docker_host}`. */
export declare function fillPlaceholders(context: RunContext, platform: SharedPlatform | undefined): Promise<void>;
/** For a run that was to need no stack, when one of its scripts starts one. */
export declare function claimLate(context: RunContext): Promise<void>;
/** Removes what dead runs left. It is not this run's business if that fails: `sweep` will say why. */
export declare function sweepAbandoned({ journal, connections }: RunContext, platforms: SharedPlatform[]): Promise<void>;
export interface Capacity {
    /** Such as "the engine". */
    holder: string;
    bytes: number;
    cpus: number;
}
/** The memory and CPUs of the platform or, without one, of this machine. */
export declare function capacityOf(platform: SharedPlatform | undefined, connections: Connections): Promise<Capacity>;
/** What the profile needs and the stack's platform, or for a stack that needs none this machine, does not have. */
export declare function shortages(loaded: LoadedManifest, profile: string, connections: Connections): Promise<string[]>;
