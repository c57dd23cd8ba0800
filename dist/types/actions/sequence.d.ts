import type { Action } from "../manifest/schema/actions.js";
import type { CallOptions } from "./call.js";
import type { Caller } from "./caller.js";
import type { Outcome } from "./outcome.js";
import type { Reply } from "./reply.js";
import type { StepValues } from "./values.js";
/** How the calls of one action went. */
export interface ActionRun {
    /** The outcome of the last call made. */
    outcome: Outcome;
    /** In a sequence, the name of that call. */
    step?: string;
    secret?: boolean;
    /** In a sequence, every reply so far. */
    trail?: {
        name: string;
        reply: Reply;
        secret?: boolean;
    }[];
}
/** Makes an action's call, or the calls of its sequence up to the first that does not pass. */
export declare function perform(caller: Caller, action: Action, options: CallOptions & {
    values: StepValues;
}): Promise<ActionRun>;
