import type { Decision } from "../../result/decision.js";
import type { ActionResult, RunResult } from "../../result/schema.js";
import { type Test } from "./tests.js";
/** What a candidate is compared with, and where that came from. */
export type Baseline = NonNullable<Decision["baseline"]> & Pick<RunResult, "actions"> & {
    followsOtherWork?: boolean;
};
/**
 * The newest fit result at the first commit of `ancestry` that has one. `ancestry` is the base commit, then its
 * ancestors, nearest first; `stored` holds results of the candidate's lineage, with their shards merged.
 */
export declare function chooseBaseline(stored: RunResult[], ancestry: string[]): Baseline | undefined;
/** Why a stored result cannot be a baseline, or undefined when it can. */
export declare function unfitAsBaseline(result: RunResult): string | undefined;
export declare function ranEveryAction(result: RunResult): boolean;
/** Whether the result leaves actions out on purpose. */
export declare function isPartial(result: RunResult): boolean;
export declare function hasSelection({ selection }: RunResult): boolean;
export declare function baselineFrom({ commit, slot, endedAt, actions }: RunResult, from: Baseline["from"]): Baseline;
/** A run on the spot may cover only some tests: the stored result speaks for the others. */
export declare function withBaseRun(stored: Baseline | undefined, baseRun: RunResult["baseRun"]): Baseline | undefined;
/** One run of an action on the spot, with the stored records beside its own. */
export declare function withFreshRun(stored: ActionResult, fresh: ActionResult): Test["action"];
/** Why a base run on the spot excuses nothing, or undefined when it is evidence. */
export declare function distrustBaseRun(baseRun: RunResult, base: {
    commit: string;
    committedAt: number;
}): string | undefined;
