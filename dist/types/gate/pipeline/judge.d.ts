import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { type BaseData } from "../decision/decide.js";
import type { RunProblem } from "../decision/problems.js";
import { type Base } from "./base.js";
import type { Corpus } from "./corpus.js";
export interface GateOptions {
    corpus?: Corpus;
    /** A commit or ref. Default: the merge base with the default branch. */
    base?: string;
    /**
     * A run of the base branch itself: it retries every failure, and its result carries the history on.
     * Default: whether the base turns out to be the candidate's own commit.
     */
    onBaseBranch?: boolean;
    /** Whether CI did work before the gate started that may have built or deployed the change. */
    followsOtherWork?(): Promise<boolean>;
    /** Extra environment for `git fetch`, such as credentials. */
    gitEnv?: Record<string, string>;
}
export interface Gated {
    decision: Decision;
    /** The candidate, with shards and attempts merged. */
    result: RunResult;
    /** Where the corpus put it, when it is a result of the base branch. */
    storedAt?: string;
}
/** Merges shards and judges them. Runs nothing and needs no manifest. */
export declare function judgeResults(results: RunResult[], options: GateOptions & {
    cwd: string;
}): Promise<Gated>;
export interface GateInput {
    base: Base;
    baseData: BaseData & {
        warnings: string[];
    };
    problems?: RunProblem[];
    corpus: Corpus | undefined;
}
/** Decides. A whole run of the base branch also gets the updated history, and is stored in the corpus. */
export declare function conclude(candidate: RunResult, { base, baseData, problems, corpus }: GateInput): Promise<Gated>;
