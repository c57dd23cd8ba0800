import type { ActionResult, RunResult } from "../result/schema.js";
import type { Provenance } from "./provenance.js";
import type { Session } from "./session.js";
export interface FinishedRun {
    result: RunResult;
    /** Holds `result.json`, evidence and logs. */
    folder: string;
}
export interface Outcome {
    provenance: Provenance;
    /** Absent for `up` and `down`, which do not test. */
    actions?: ActionResult[];
    /** Why the phases that did not run did not. */
    unrun: string;
    /** In place of `result.json`, so that `down` does not overwrite what the tests found. */
    file?: string;
}
/** Closes the session, and writes and returns its RunResult. */
export declare function finish(session: Session, { provenance, actions, unrun, file }: Outcome): Promise<FinishedRun>;
