export interface FoundFile {
    path: string;
    /** The path from the working folder or, for an absolute glob, from the root. It never leads upward. */
    name: string;
}
/** The regular files that the globs match, by name. A folder stands for all that is in it. Links are not followed. */
export declare function filesMatching(cwd: string, globs: readonly string[]): Promise<FoundFile[]>;
/** Entered only when a glob starts inside them. */
export declare const PASSED_OVER: Set<string>;
