import type { Action } from "../manifest/schema/actions.js";
import type { ActionResult } from "../result/schema.js";
import type { Caller } from "./caller.js";
export interface SuiteOptions {
    /** A subset of the manifest's own action objects, in its order. */
    actions: Action[];
    failFast: boolean;
    concurrency: number;
    /** Called once for every action, redacted, in any order: also for those that were skipped or never reached. */
    onResult(result: ActionResult): void;
}
/** Runs `test.before`, the actions and `test.after`. Throws when a hook fails, after reporting every action. */
export declare function runSuite(caller: Caller, options: SuiteOptions): Promise<void>;
