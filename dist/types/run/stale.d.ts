import type { RunContext } from "../context.js";
import { type Session } from "./session.js";
/** For a stack that is about to be kept. */
export declare function noteSources(session: Session): Promise<void>;
/** Gives a kept stack the files as they are now. True when services were restarted. Throws when that is not enough. */
export declare function bringUpToDate(session: Session): Promise<boolean>;
/** What the tests wrote meanwhile, such as a report, is no change to the stack. */
export declare function noteTestsEnded(context: RunContext, fromMs: number): void;
