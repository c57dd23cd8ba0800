import type { Proof } from "../gate/decision/proof.js";
import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
/** The gate's decision for a terminal: each test that did not simply pass, then the last word. */
export declare function decisionReport(result: RunResult, decision: Decision, { color }: {
    color: boolean;
}): string;
export declare function proofReport(proof: Proof, { color }: {
    color: boolean;
}): string;
