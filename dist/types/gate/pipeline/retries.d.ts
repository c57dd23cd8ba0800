import type { LoadedManifest } from "../../manifest/loaded.js";
import type { RunEvent, RunResult } from "../../result/schema.js";
import { type FinishedRun } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import type { Rerun } from "../decision/attempts.js";
import type { Workspace } from "./workspace.js";
interface Run {
    loaded: LoadedManifest;
    options: AttemptOptions;
}
export interface RetrySetting extends Run {
    first: FinishedRun;
    /** The working tree as it was before the first attempt. Absent outside git. */
    workspace: Workspace | undefined;
    /** Whether a path is one of the reports that the actions write. */
    isReport(path: string): boolean;
    /** A private folder, made when first asked for. */
    scratch(): Promise<string>;
    gitEnv?: Record<string, string>;
}
/** Runs the later attempts of a run, each on a fresh stack. All evidence ends up in the first attempt's folder. */
export declare class Retrier {
    private readonly setting;
    readonly warnings: string[];
    private number;
    private copy;
    private staysInPlace;
    constructor(setting: RetrySetting | (Run & {
        first: FinishedRun;
        workspace?: undefined;
    }));
    attempt(rerun: Rerun, isRepeat?: boolean): Promise<RunResult>;
    /** What an attempt left in the working tree is not ours to delete, so the retry moves to a copy without it. */
    private runInCopy;
    private run;
}
/** An event between two runs, told to the listener and returned for the record. */
export declare function announce({ onEvent }: AttemptOptions, type: string, message: string, payload?: object): RunEvent;
/** The result of a run that serves another is deleted, or it could be taken for a whole one. */
export declare function forgetResult({ folder }: FinishedRun): void;
export {};
