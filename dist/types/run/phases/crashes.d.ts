import type { PhaseRun } from "./task.js";
/** A misspelt job would not be waited for. */
export declare function checkServiceNames({ session, context }: PhaseRun): Promise<void>;
export declare function watchCrashes({ session, context }: PhaseRun): Promise<void>;
/** Each crashed service is a failed test. One that did not crash is listed only for a retry that asks about it. */
export declare function testForCrashes(run: PhaseRun): Promise<void>;
/** For a stack that is torn down without a test phase before it, as by `down` and `deployStack`. */
export declare function failOnCrashes(run: PhaseRun): Promise<void>;
