import type { TestHistory } from "./history.js";
import { type Test } from "./tests.js";
interface Tally {
    failures: number;
    runs: number;
}
export interface FlakeEvidence {
    /** The attempts after the first failure. That one is why we look, so counting it would bias the rate. */
    change: Tally;
    /** The attempts of the base on the spot. */
    base: Tally;
    /** The stored runs of the base branch that it passed, unless the base has failed on the spot since. */
    passes: number;
    isNew: boolean;
}
/** The counts for a test that both failed and passed. Undefined when it failed at the baseline, or its runner retried it. */
export declare function flakeEvidence(test: Test, before: Test | undefined, known: {
    history: TestHistory | undefined;
    isNew: boolean;
}): FlakeEvidence | undefined;
/** `unsettled` when it looks like a race, and the repeats ended before they could tell. */
export declare function verdictOn(evidence: FlakeEvidence): "worse" | "unsettled" | "no-worse";
/** Where one more repeat would tell the most. Undefined when the question is settled. */
export declare function nextRepeat(evidence: FlakeEvidence, canAskBase: boolean): "change" | "base" | undefined;
export declare function tally(attempts: {
    status: Test["record"]["status"];
}[]): Tally;
export {};
