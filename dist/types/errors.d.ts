import type { ManifestPath } from "./manifest/walk.js";
export type { ManifestPath };
/** Bad usage or an invalid manifest: nothing ran, and the exit code is 2. */
export declare class UsageError extends Error {
    readonly name: string;
}
/**
 * Something looked and found the stack, a step or a check wrong: the status is `fail`.
 * Any other exception means that we could not tell: `error`.
 */
export declare class Failure extends Error {
    readonly blame: Blame;
    readonly name: string;
    constructor(message: string, blame?: Blame);
}
export interface Blame {
    at?: ManifestPath;
    /** The way out. */
    help?: string;
    /** The service whose log tail explains it. */
    service?: string;
    /** The end of a command's output, or a health check's. */
    output?: string;
}
export declare function messageOf(error: unknown): string;
/** A platform, such as the Docker engine, does not answer. */
export declare class UnreachableError extends Error {
}
export declare class SlotInUseError extends UsageError {
    constructor(slot: string);
}
/** A stack no longer matches the files, and only a new launch would make it. `test`, `up` and `restart` then do that. */
export declare class StaleStackError extends Error {
    readonly why: string;
    constructor(why: string);
}
