import type { Repository } from "./git-history.js";
/** A patch with no context from `from` to `to`, or to the working tree. `prefix` leads from the root to `cwd`. */
export declare function patchBetween({ cwd }: Repository, from: string, to: string | undefined): Promise<{
    patch: string;
    prefix: string;
} | undefined>;
/** What git does not track, by default ignored or not. A folder that holds no tracked file is one entry, even when empty. */
export declare function untrackedPaths(root: string, { ignored }?: {
    ignored?: boolean | undefined;
}): Promise<string[]>;
/** The tracked files that differ from `commit`, deleted ones included. */
export declare function changedPaths(root: string, commit: string): Promise<string[]>;
