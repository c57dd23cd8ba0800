import type { SavedPlace } from "./store.js";
type VolumeFacts = Omit<NonNullable<SavedPlace["volume"]>, "key">;
/** What a place's archive holds, learnt as it is read. */
export declare class ArchiveScan {
    private readonly words;
    /** Those of the words that a folder's name holds. */
    readonly found: Set<string>;
    private readonly headers;
    private readonly seen;
    private isPostgres;
    private suitsOverlay;
    constructor(words: string[]);
    write(chunk: Buffer): void;
    /** What a restore needs to know beforehand. */
    facts(): VolumeFacts;
    private note;
}
/** Looks for a text in a file's bytes as they are read. */
export declare class TextSearch {
    private readonly text;
    isFound: boolean;
    private tail;
    constructor(text: string);
    write(chunk: Buffer): void;
}
export {};
