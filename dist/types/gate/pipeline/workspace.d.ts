import { type Stats } from "node:fs";
interface SavedFile {
    stats: Stats;
    /** A small file's content, which a test may overwrite. */
    bytes?: Buffer;
}
/** A file or folder that is not as committed. */
export interface Entry {
    path: string;
    isTracked: boolean;
    /** It and all that is in it, by path. Empty for a deleted file, and undefined when it is too large or unreadable. */
    files: Map<string, SavedFile> | undefined;
}
/** What a working tree holds beyond its commit, at one moment. It is only ever read. */
export declare class Workspace {
    readonly root: string;
    private readonly isOutput;
    readonly entries: Entry[];
    readonly dependencies: string[];
    private constructor();
    /** `isOutput` is true of the absolute paths that the run itself writes, such as its reports. */
    static read(root: string, isOutput: (path: string) => boolean, { hold }?: {
        hold?: boolean | undefined;
    }): Promise<Workspace>;
    /** Whether the tree is still as it was read, apart from reports, caches and dependencies. */
    isUnchanged(): Promise<boolean>;
    /** Writes an entry into another checkout, as it was. One that is too large to copy is linked. */
    restore({ path, files, isTracked }: Entry, into: string): void;
    private add;
    private holdSmallFiles;
    private stamps;
}
/** An absolute path into `root` as the same path in `into`. Any other stays. */
export declare function relocated(path: string, root: string, into: string): string;
export {};
