import type { Entry } from "../tree.js";
export interface Hit {
    path: string;
    needle: string;
}
export interface Searched {
    hits: Hit[];
    files: number;
    bytes: number;
}
/** Looks for the texts in every name and file of a tree, a chunk at a time. `isOwn` excuses a path that has a hit. */
export declare function searchTree(entries: AsyncIterable<Entry>, needles: string[], isOwn: (path: string) => Promise<boolean>, searched: Searched): Promise<void>;
