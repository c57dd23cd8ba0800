import type { PlatformChecks } from "../checks/context.js";
import type { RunContext } from "../context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { OwnedResources } from "../ownership/record.js";
import type { Status } from "../result/schema.js";
import type { Connections } from "./connections.js";
import type { Guard, GuardOptions } from "./guard.js";
import type { LiveStack } from "./live.js";
/** A place where a run makes things. Providers start stacks there; the platform finds and removes them. */
export interface Platform {
    /** Its key in the registry and in a run's record. */
    readonly name: string;
    /** What the run has here, in words. */
    listOwned(run: OwnedResources, connections: Connections): Promise<string[]>;
    /** Removes all that but its markers. Safe to repeat, and to run twice at once. Never rejects. */
    release(run: OwnedResources, options: ReleaseOptions): Promise<Released>;
    /** Keeps the user's commands on the host from what the run does not own here. */
    guard(context: RunContext, options: GuardOptions): Promise<Guard>;
    /** Throws `UsageError` for a variable of its own that has a bad value, before anything starts. */
    checkSettings?(env: NodeJS.ProcessEnv): Promise<void>;
}
/** A platform that others share, the live stack among them. Its calls reject with `UnreachableError`. */
export interface SharedPlatform extends Platform {
    /** In messages, such as "the engine". */
    readonly noun: string;
    /** Why a check is skipped when the platform does not answer and the manifest can do without. */
    readonly absent: string;
    /** Most users have none. Only a run that requires it calls it, and `sweep` does not miss it. */
    readonly onDemand?: boolean;
    /** The manifest may say which one is meant. */
    connect(connections: Connections, loaded?: LoadedManifest): Promise<unknown>;
    /** Rejects if it does not answer now, or has stopped answering at some time since this process connected. */
    assertSteady?(connections: Connections, run: OwnedResources): Promise<void>;
    /** Whether the manifest cannot run without it. */
    isRequired(loaded: LoadedManifest): Promise<boolean>;
    /** Takes the run's slot and adds the platform to its record. Throws `SlotInUseError`. */
    claim(context: RunContext, options: {
        chosenSlot: boolean;
    }): Promise<void>;
    /** Leaves word here that the stack outlives its owner, on these terms. */
    keep(context: RunContext, lease: Pick<OwnedResources, "kept" | "expiresAt">): Promise<void>;
    /** Every run that has a marker here, as far as the markers tell. */
    markedRuns(connections: Connections): Promise<OwnedResources[]>;
    /** The slots on whatever is running or stopped here, with or without a marker. */
    labelledSlots(connections: Connections): Promise<string[]>;
    /** Deletes entries of the scratch folder that the stack made and this user may not delete. */
    forceRemove?(run: OwnedResources, names: string[], connections: Connections): Promise<void>;
    /** Lends `use` a way to ask whether the stack could mount a folder of this machine. It is called before a run opens. */
    withView?<T>(env: NodeJS.ProcessEnv, signal: AbortSignal | undefined, use: (sees: (folder: string) => Promise<boolean>) => Promise<T>): Promise<T | undefined>;
    capacity(connections: Connections): Promise<{
        bytes: number;
        cpus: number;
    }>;
    /** Host ports that it publishes without a listener on this machine having to show it. */
    portsInUse(connections: Connections): Promise<number[]>;
    /** `{docker_host}`: how the stack reaches a listener on this machine. */
    hostAddress(context: RunContext): Promise<string>;
    /** For `doctor`, in place of its look at Docker: whether it answers, and lets this user do what a run does. */
    diagnose?(connections: Connections, loaded: LoadedManifest): Promise<Diagnosis[]>;
    /** Looks afresh on each call, and needs no plan. */
    findLive(context: RunContext): Promise<LiveStack>;
    /** Starts to watch the live stack, and gives the checks that only this platform can answer. Never rejects. */
    watch(context: RunContext): Promise<PlatformChecks>;
}
/** One line of `doctor`. */
export interface Diagnosis {
    check: string;
    /** `fail` would stop a run; `warn` would not. */
    status: Status | "warn";
    detail: string;
    fix?: string;
}
export interface ReleaseOptions {
    connections: Connections;
    /** A request of a program that was just killed may still be under way: look once more, this much later. */
    settleMs?: number;
    /** How long the copies of binds may take to remove. Default: as long as they need. */
    copiesMs?: number;
}
export interface Released {
    /** What could not be removed, in words. */
    remaining: string[];
    /** The markers go after all else, so that whatever remains can still be found. */
    removeMarkers?(): Promise<unknown>;
}
