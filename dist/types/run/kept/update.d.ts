import { type FileChange } from "../../host/file-changes.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { Ledger, type RunPaths } from "../../ownership/record.js";
import type { AttemptOptions } from "../options.js";
import { Session } from "../session.js";
/** What a command asks for, beyond what changed files call for. */
export interface Wishes {
    /** Build and restart these. None: all that run. */
    restart?: string[];
    /** Start what has stopped, and read the settings even though no file has changed. */
    revive?: boolean;
    /** Why to launch it anew. */
    relaunch?: string;
}
export interface Current {
    /** To be finished by the caller. Its phases say what went wrong, if the stack is not ready. */
    session: Session;
    restarted: string[];
    /** Why it was launched anew. */
    relaunched?: string;
}
/** Takes hold of a kept stack, and gives it the files as they are now. */
export declare function attachCurrent(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions, wishes?: Wishes): Promise<Current>;
export declare function describeChanges(place: RunPaths, changes: FileChange[]): string;
