import { type Copies } from "../copies-note.js";
import type { SavedPlace } from "./store.js";
export type Changes = NonNullable<SavedPlace["changes"]>;
/**
 * A writable bind that holds the user's files. A checkpoint has only what the stack did to it: the rest may be large,
 * and must be today's.
 */
export declare class BindChanges {
    private readonly top;
    private readonly copies;
    /** By path, what tells that it has changed, and for a folder its names. */
    private readonly before;
    /** `top` is the run's own: a stand-in, or a folder that steps filled. */
    constructor(top: string, copies: Copies | undefined);
    /** Call it before anything has started. Returns the names at its top, if that is a folder. */
    note(isApart: (path: string) => boolean): string[] | undefined;
    /** Writes what has changed since as an archive whose top is called `root`. Undefined when nothing has. */
    pack(isApart: (path: string) => boolean, root: string, archive: string): Promise<Changes | undefined>;
    /** Removes what is at these paths from its top. */
    remove(names: string[]): void;
    /** Throws when there is no original to go back to. */
    undo({ added, altered, removed }: Changes): void;
    /** A container may have left a link, which on the host leads anywhere. */
    private isInside;
    private entries;
    /** A folder that was not noted showed through from the user's files. */
    private namesAtFirst;
    private namesIn;
    private reach;
    private originalOf;
}
