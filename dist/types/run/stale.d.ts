import type { RunContext } from "../context.js";
import { type SourceFile } from "../host/source-files.js";
import type { Sources } from "../providers/provider.js";
import { type Session } from "./session.js";
/** The files that a kept stack runs, as they were when it last took them up. */
interface Snapshot extends Sources {
    roots: string[];
    /** `content` is a hash, for a file that is built in: putting it back as it was undoes the change. */
    files: Record<string, {
        stamp: string;
        isCertain: boolean;
        content?: string;
    }>;
    /** When the last test phase began and ended. */
    tested?: [fromMs: number, toMs: number];
}
/** For a stack that is about to be kept. */
export declare function noteSources(session: Session): Promise<void>;
interface Scan {
    snapshot: Snapshot;
    now: SourceFile[];
}
/** Needs no stack, and so can run while one is being attached. */
export declare function scanSources(context: RunContext): Promise<Scan | undefined>;
/** Gives a kept stack the files as they are now. True when services were restarted. Throws when that is not enough. */
export declare function bringUpToDate(session: Session, scanned: Scan | undefined): Promise<boolean>;
/** What the tests wrote meanwhile, such as a report, is no change to the stack. */
export declare function noteTestsEnded(context: RunContext, fromMs: number): void;
export {};
