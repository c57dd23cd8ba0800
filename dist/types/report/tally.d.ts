import type { Decision, TestClass } from "../result/decision.js";
import type { RunResult, Status } from "../result/schema.js";
export interface Count {
    kind: TestClass | Status;
    /** Such as `2 regressions`. */
    text: string;
    blocking: boolean;
}
/** How many tests there are of each class, or of each status when there is no decision. The gravest come first. */
export declare function tally(result: RunResult, decision?: Decision): Count[];
/** What the candidate was compared with. `asCode` sets off the commit, which is a user's text. */
export declare function comparison({ baseline }: Decision, asCode?: (commit: string) => string): string;
