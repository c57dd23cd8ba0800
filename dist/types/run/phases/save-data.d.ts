import type { PhaseRun } from "./task.js";
/** The last thing before any test. A stack that only may be reset later is no worse for a save that fails. */
export declare function saveData({ session, context, result }: PhaseRun): Promise<void>;
