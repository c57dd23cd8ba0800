import type { Caller } from "../../actions/caller.js";
import type { RunContext } from "../../context.js";
import type { Manifest } from "../../manifest/schema/manifest.js";
import type { PhaseName, PhaseResult } from "../../result/schema.js";
import type { Session } from "../session.js";
/** What a task of a phase is given. `context` and `caller` carry the signal that ends this task. */
export interface PhaseRun {
    session: Session;
    context: RunContext;
    caller: Caller;
    phase: PhaseName;
    /** The task adds its checks to this, and may set its status. */
    result: PhaseResult;
}
/** One row of the table of phases. */
export interface Task {
    /** Throwing, or resolving to `stop`, ends the phase. */
    run(phase: PhaseRun): Promise<unknown>;
    /** It runs whatever the tasks before it did. */
    always?: boolean;
    /** It runs after an interrupt too, until this long after the interrupt. Implies `always`. */
    graceMs?: number | ((manifest: Manifest) => number);
}
