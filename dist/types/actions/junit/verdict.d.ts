import type { RunContext } from "../../context.js";
import type { Action } from "../../manifest/schema/actions.js";
import type { Reports } from "../evidence/collector.js";
import type { Verdict } from "../outcome.js";
import type { ActionRun } from "../sequence.js";
export interface Reported {
    context: RunContext;
    action: Action;
    performed: ActionRun;
    reports: Reports[];
    /** Where the commands ran, on the host. */
    folders: string[];
}
/** Adds the cases of an action's JUnit reports to its verdict. */
export declare function withCases(verdict: Verdict, reported: Reported): Promise<Verdict>;
