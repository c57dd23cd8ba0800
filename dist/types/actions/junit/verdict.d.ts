import type { Action } from "../../manifest/schema/actions.js";
import type { RunContext } from "../../stack/context.js";
import type { Verdict } from "../action.js";
import type { Reports } from "../harvest.js";
import type { Performance } from "../sequence.js";
export interface Reported {
    context: RunContext;
    action: Action;
    performed: Performance;
    reports: Reports[];
    /** Where the commands ran, on the host. */
    folders: string[];
}
/** Adds the cases of an action's JUnit reports to its verdict. */
export declare function withCases(verdict: Verdict, reported: Reported): Promise<Verdict>;
