import type { Engine } from "../docker/engine.js";
import { type Owned } from "./owned.js";
import { type Holdings } from "./record.js";
export interface ReleaseOptions {
    engine(): Promise<Engine>;
    /** A request of a program that was just killed may still be under way: look once more, this much later. */
    settleMs?: number;
}
/**
 * Removes all that a run made. Safe to repeat, and to run twice at once. Resolves to what remains, in words.
 * The markers and the record go last, so that whatever remains can still be found.
 */
export declare function release(run: Holdings, options: ReleaseOptions): Promise<string[]>;
/** The first half of `release`: processes, containers, networks, volumes and images. */
export declare function releaseStack(run: Holdings, options: ReleaseOptions): Promise<{
    remaining: string[];
    markers: Owned[];
}>;
export declare function endProcesses(run: Holdings): Promise<string[]>;
export declare function clearEngine(run: Holdings, options: ReleaseOptions): Promise<{
    remaining: string[];
    markers: Owned[];
}>;
/** For an entry that knows only the scratch folder. A kept stack stays. */
export declare function releaseScratch(scratch: string, env?: NodeJS.ProcessEnv): Promise<string[]>;
/** `release`, with a connection of its own. */
export declare function releaseAfresh(run: Holdings, env?: NodeJS.ProcessEnv): Promise<string[]>;
