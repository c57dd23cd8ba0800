/** What git says changed in one file. Paths are from `{src}`; an added file has no `from`, a deleted one no `to`. */
export interface FileChange {
    from?: string;
    to?: string;
    hunks: Hunk[];
    removed: string[];
    added: string[];
}
interface Hunk {
    oldStart: number;
    oldCount: number;
    newCount: number;
}
export declare const TEST_FILE: RegExp;
/** The difference between a baseline's commit and the change. */
export declare class Diff {
    readonly files: FileChange[];
    private readonly byOldPath;
    private readonly code;
    private readonly balances;
    private lost;
    /** The file in which the change adds a `.only` or the like. */
    readonly focusedFile: string | undefined;
    /** Whether it edits what a program or a server could be built from: more than prose and files of tests. */
    readonly touchesSource: boolean;
    /** Whether it adds or removes more than comments in a file of tests. */
    readonly editsTests: boolean;
    constructor(files: FileChange[]);
    /** Parses `git diff --unified=0`. `path` turns a path from the repository's root into one from `{src}`. */
    static parse(patch: string, path?: (fromRoot: string) => string): Diff;
    get touchesCode(): boolean;
    get addsSkip(): boolean;
    /** Whether the change touches what decides which tests a runner finds. */
    get mayHideTests(): boolean;
    /** Where a line of the baseline is now. Undefined when the change rewrote or deleted it. */
    moved(file: string, line: number): string | undefined;
    /** The text, with the old paths of moved files replaced by the new ones. */
    withNewPaths(text: string): string;
    /** The text, with the names of renamed files replaced where they name a module, as in `shop.Cart`. */
    withNewModules(text: string): string;
    /** Whether the change deletes this file, or deletes or comments out something in it. */
    deletesFrom(file: string): boolean;
    /** Whether the text stands in more of the lines that the change removes than of those that it adds. */
    deletesText(text: string): boolean;
    /** Whether the change writes this as a new title: in quotes, or as the name of a function or an action. */
    addsText(text: string): boolean;
    deletesWord(word: string): boolean;
    private balanceOf;
    private deletions;
}
/** Documentation, which no test is taken to depend on. */
export declare function isProse(path: string): boolean;
export declare function wordsOf(text: string): string[];
export {};
