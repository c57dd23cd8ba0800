/** How many bytes before a match `Trie.longestAt` may read. */
export declare const LOOK_BEHIND = 16;
/** The longest line break, with its indent, that may interrupt a match. */
export declare const LONGEST_GAP = 20;
export interface Pattern<Tag> {
    tag: Tag;
    /** Matches only between bytes that are neither letters nor digits. */
    wholeWord: boolean;
}
export interface Match<Tag> {
    start: number;
    end: number;
    tag: Tag;
}
/** A radix tree of byte strings, so that a thousand tokens with one prefix cost no more to try than one. */
export declare class Trie<Tag> {
    private readonly root;
    /** The place of these bytes, made if need be. Setting its `pattern` makes them match. */
    entry(bytes: Buffer): {
        pattern?: Pattern<Tag>;
    };
    /** The longest pattern that starts here; "undecided" when that depends on bytes that are still to come. */
    longestAt(bytes: Buffer, start: number, more: boolean): Match<Tag> | "undecided" | undefined;
}
export declare function mayWrap(byte: number | undefined): boolean;
