import type { Times } from "../gate/decision/deal.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Caller } from "./caller.js";
import type { EvidenceStore } from "./evidence/store.js";
import type { WantedCases } from "./junit/rerun.js";
import type { Verdict } from "./outcome.js";
import { StepValues } from "./values.js";
/** How much of an action to run. */
export interface Part {
    shard?: {
        index: number;
        total: number;
    };
    times?: Times;
    cases?: WantedCases;
}
/** Runs this shard's part of an action that is split, or only some of an action's cases, or else all of it. */
export declare function runPart(caller: Caller, written: Action, shared: StepValues, store: EvidenceStore, { shard, times, cases }?: Part, 
/** Resets the stack between two runs of the action, and resolves to what `test.before` then left. */
again?: () => Promise<StepValues>): Promise<Verdict>;
