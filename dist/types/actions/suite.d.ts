import type { Action } from "../manifest/schema/actions.js";
import type { ActionResult } from "../result/schema.js";
import type { ForegroundCommand } from "./call.js";
import type { Caller } from "./caller.js";
import { type Part } from "./part.js";
import { ActionQueue } from "./queue.js";
export interface SuiteOptions {
    /** A subset of the manifest's own action objects, in its order. */
    actions: Action[];
    /** What the one action runs, under `run -- COMMAND`. */
    command?: ForegroundCommand;
    failFast: boolean;
    concurrency: number;
    /** In place of one of its own, where the stacks of several workers share the actions. */
    queue?: ActionQueue;
    /** This run launched the stack, so nothing has used it yet. */
    isFresh?: boolean;
    reset?(): Promise<void>;
    partOf?(action: Action): Part;
    /** Called once for every action, redacted, in any order: also for those that were skipped or never reached. */
    onResult(result: ActionResult, action: Action): void;
}
/** Runs `test.before`, the actions and `test.after`. Throws when a hook fails, after reporting every action. */
export declare function runSuite(caller: Caller, options: SuiteOptions): Promise<void>;
