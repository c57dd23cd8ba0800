/** One thing in a tree of files, on this host or in a tar. Read its content before asking for the next. */
export interface Entry {
    /** From the tree's root; empty for the root itself. */
    path: string;
    /** A regular file's bytes. */
    content?: AsyncIterable<Buffer>;
}
/** The engine's tar stopped in the middle of a file, as it does, with no other sign, when that file shrinks or goes. */
export declare class CutShortError extends Error {
}
/** A file, or all that is in a folder. Links below the root are not followed; what vanishes meanwhile is left out. */
export declare function hostTree(root: string, signal: AbortSignal, isPassedOver?: (path: string) => boolean): AsyncGenerator<Entry>;
/** One thing at or below the root. */
export declare function hostEntry(root: string, path: string, signal: AbortSignal): Promise<Entry>;
