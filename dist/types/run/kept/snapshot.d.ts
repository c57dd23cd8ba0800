import type { RunInfo } from "../../context.js";
import { type FileChange, type FileStates, type Period } from "../../host/file-changes.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { RunPaths } from "../../ownership/record.js";
import type { BuiltIn, Sources, WatchRule } from "../../providers/provider.js";
/** What a kept stack runs: its files and settings, as they were when it last took them up. */
export interface Snapshot {
    sources: Sources;
    /** What the manifest's steps read, as far as can be told. */
    stepInputs: StepInput[];
    launch: unknown;
    files: FileStates;
    /** An update that was begun, and has not ended in a ready stack. */
    unfinished?: Update;
}
export interface StepInput extends BuiltIn {
    /** The application's code is not part of it. */
    sparesCode?: boolean;
}
/** What has to be done to a kept stack. The lists are of services. */
export interface Update {
    /** Why nothing less than a new launch will do. */
    relaunch?: string;
    rebuild: string[];
    reconfigure: string[];
    restart: string[];
    /** The files to copy into a service by one of its rules. */
    sync: {
        rule: WatchRule;
        paths: string[];
    }[];
}
interface Notes {
    snapshot: Snapshot;
    /** Of the last `test`. */
    period: Period;
    /** What was done since the data was saved for a reset. */
    "since-save": Update;
}
export declare const NO_UPDATE: Update;
export declare function readNote<Name extends keyof Notes>({ scratch }: RunPaths, name: Name): Notes[Name] | undefined;
/** In one step, since two commands may run at once. */
export declare function writeNote<Name extends keyof Notes>({ scratch }: RunPaths, name: Name, note?: Notes[Name]): void;
export interface Scan {
    snapshot: Snapshot;
    changes: FileChange[];
    states: FileStates;
}
/** Compares the files with the snapshot. It needs no stack, and so can run while one is being attached. */
export declare function scanSources({ place }: Pick<RunInfo, "place">): Promise<Scan | undefined>;
/** The user's files, also when setup's steps make a checkout of their own. */
export declare function repoOf({ src, workdir, scratch }: RunPaths): string;
export declare function sourceRoots(place: RunPaths, sources: Sources | undefined): string[];
/** The parts of a manifest that make the stack, as JSON gives them back. */
export declare function launchOf(loaded: LoadedManifest): unknown;
export declare function stepsOf({ manifest: { phases } }: LoadedManifest): unknown[];
/** The paths that the words of the steps would be, were they files. */
export declare function pathsInSteps(loaded: LoadedManifest, repo: string): Set<string>;
export {};
