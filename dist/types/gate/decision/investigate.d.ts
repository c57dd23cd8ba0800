import type { RunResult } from "../../result/schema.js";
import { type Rerun } from "./attempts.js";
import { type BaseData } from "./decide.js";
/** Runs what the gate asks for. The pipeline starts stacks, and the benchmark simulates them. */
export interface Runner {
    /** One more attempt of the change. `isRepeat` when it is about flakiness rather than a failure. */
    change(rerun: Rerun, isRepeat: boolean): Promise<RunResult>;
    /** One more attempt of the base, or of all of it. Resolves to `result` with the evidence so far as its `baseRun`. */
    base(result: RunResult, rerun: Rerun | undefined): Promise<RunResult>;
    /** Whether an attempt of the base could be evidence about this action. */
    canRunBase(action: string): boolean;
    /** Whether the action can run single cases. */
    hasRerun(action: string): boolean;
    nowMs(): number;
}
/** Runs the change again, and the base, until more runs would not alter the decision or the budget is spent. */
export declare function investigate(first: RunResult, baseData: BaseData, runner: Runner, { onBaseBranch, isStoredAtBase }?: {
    onBaseBranch?: boolean | undefined;
    isStoredAtBase?: boolean | undefined;
}): Promise<RunResult>;
