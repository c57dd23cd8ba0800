import type { Repo } from "../isolation/binds/contents.js";
/** The repository around `folder`. It answers only for `paths` and what lies below them. */
export declare function readRepo(folder: string, paths: string[]): Promise<Repo>;
export declare function noRepo(folder: string): Repo;
/** The tracked files at or below the paths, absolute. Undefined when `root` is no repository. */
export declare function trackedFiles(root: string, paths: string[]): Promise<string[] | undefined>;
