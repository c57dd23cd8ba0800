/** A working copy. `env` is for the commands that may reach its remote. */
export interface Repository {
    cwd: string;
    env?: Record<string, string>;
}
/** The full id of the commit that `ref` names, when this checkout has it. */
export declare function resolveCommit({ cwd }: Repository, ref: string): Promise<string | undefined>;
/** The same, fetching it from `origin` when it is not here. */
export declare function obtainCommit(repository: Repository, ref: string): Promise<string | undefined>;
/** The default branch's last commit. */
export declare function defaultBranchTip(repository: Repository): Promise<string | undefined>;
/** Where `commit` left `base`. A shallow checkout is deepened once to find out. */
export declare function mergeBase(repository: Repository, base: string, commit: string): Promise<string | undefined>;
/** Read from the commit itself, so also at depth 1. */
export declare function parentsOf({ cwd }: Repository, commit: string): Promise<string[]>;
/** The commit and the earlier states of its branch, nearest first. Commits of merged branches never were one. */
export declare function ancestryOf({ cwd }: Repository, commit: string): Promise<string[]>;
/** `path` is from the repository's root. */
export declare function fileAt({ cwd }: Repository, commit: string, path: string): Promise<string | undefined>;
export declare function commitTimeMs({ cwd }: Repository, commit: string): Promise<number>;
export declare function rootOf({ cwd }: Repository): Promise<string | undefined>;
