import type { RunContext } from "../context.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Verdict } from "./outcome.js";
import type { ActionRun } from "./sequence.js";
/** Adds what the gate needs to tell this failure from another: to the action, or else to each of its failed cases. */
export declare function withFailureDetail(verdict: Verdict, run: {
    context: RunContext;
    action: Action;
    performed: ActionRun;
    folders: string[];
}): Verdict;
/** Of a crashed service's log, what tells the cause: its last complaints, or else its last line. The rest is traffic. */
export declare function causeInLog(context: RunContext, log: string): string;
