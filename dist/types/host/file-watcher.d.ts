import { type FileChange, type FileStates, type Period } from "./file-changes.js";
/**
 * Tells when source files have changed. Events only say when to look, and it looks now and then without any: some
 * file systems send none, and a machine has only so many watches to give.
 */
export declare class FileWatcher {
    private states;
    private roots;
    private readonly watchers;
    private stirred;
    private lastEventMs;
    private lookMs;
    /** Files under a root that is new are taken as they are. */
    follow(roots: string[]): Promise<void>;
    /** What has changed since the last `take`, less what the run of that period wrote. */
    peek(run?: Period): Promise<{
        changes: FileChange[];
        states: FileStates;
    }>;
    take(run?: Period): Promise<FileChange[]>;
    /** Resolves when it is worth looking again, or the signal is aborted. */
    pause(signal: AbortSignal): Promise<void>;
    close(): void;
    /** Not `recursive`, which on Linux walks node_modules and watches every file. */
    private watchFolders;
}
