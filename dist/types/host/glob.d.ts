export interface FoundFile {
    path: string;
    /** The path from the working folder or, for an absolute glob, from the root. It never leads upward. */
    name: string;
}
/**
 * The regular files that the globs match, by name. A folder stands for all that is in it, and `!GLOB` takes files out of
 * what the globs before it match. Links are followed only with `followSymbolicLinks`.
 */
export declare function filesMatching(cwd: string, globs: readonly string[], { followSymbolicLinks }?: {
    followSymbolicLinks?: boolean | undefined;
}): Promise<FoundFile[]>;
export declare function isExclusion(glob: string): boolean;
/** Each glob to search by, with the test of an absolute path for the exclusions that follow it. */
export declare function searchesOf(cwd: string, globs: readonly string[]): Promise<[string, (path: string) => boolean][]>;
/** Entered only when a glob starts inside them. */
export declare const PASSED_OVER: Set<string>;
