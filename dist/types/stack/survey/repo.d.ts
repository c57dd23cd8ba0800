export interface Repo {
    root: string;
    /** Whether git tracks the file, or anything in the folder. With no git, all of `root` counts as tracked. */
    tracks(path: string): boolean;
}
/** The repository around `folder`. It answers only for `paths` and what lies below them. */
export declare function readRepo(folder: string, paths: string[]): Promise<Repo>;
/** The tracked files at or below the paths, absolute. Undefined when `root` is no repository. */
export declare function trackedFiles(root: string, paths: string[]): Promise<string[] | undefined>;
