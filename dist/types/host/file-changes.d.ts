import { type FileType } from "../isolation/binds/file-types.js";
import type { SourceFile } from "./source-files.js";
/** By path, what source files were like at one time. Plain data. */
export type FileStates = Record<string, FileState>;
interface FileState {
    stamp: string;
    /** A hash, by which a file that is saved as it was has not changed. */
    content?: string;
    /** Its last change came during a run, and it is neither tracked nor code. */
    isOutput?: boolean;
}
export interface FileChange {
    path: string;
    kind: "new" | "edited" | "deleted";
    /** Absent when it was deleted. */
    file?: SourceFile;
}
/** When a run began and ended. */
export type Period = [fromMs: number, toMs: number];
/** What has changed, less what the run of that period wrote, such as a report. `states` is `known` when no file was touched. */
export declare function compareFiles(known: FileStates, now: SourceFile[], run?: Period): {
    changes: FileChange[];
    states: FileStates;
};
export declare function stateOf(file: SourceFile, { hashed }: {
    hashed: boolean;
}): FileState;
export declare function isDuring({ stats: { ctimeMs } }: SourceFile, run: Period | undefined): boolean;
export declare function typeOfPath(path: string): FileType;
export {};
