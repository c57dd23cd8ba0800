import type { Caller } from "../actions/caller.js";
import { type CheckedPhase } from "../manifest/schema/assertions.js";
import type { AssertionResult, IsolationCheckResult, PhaseName } from "../result/schema.js";
import type { Seen } from "./look.js";
export type { Seen };
/**
 * Answers one run's assertions and isolation checks; none of its functions throws.
 * In teardown the spine asks after the engine's things and the host processes are gone, and before the scratch
 * folder is. An assertion and a check that ask the same thing in one phase share one look.
 */
export interface Inspector {
    assertions(phase: PhaseName, seen: Seen): Promise<AssertionResult[]>;
    /** All of the phase's checks, or only those named. One that is switched off is a `skip`. */
    isolationChecks(phase: CheckedPhase, seen: Seen, only?: string[]): Promise<IsolationCheckResult[]>;
    /** Answers teardown's `containers_remaining` now: after the user's teardown, before release removes what it left. */
    countRemaining(): Promise<void>;
    close(): void;
}
/** Starts watching the engine. The spine calls it before anything runs, and waits for the first snapshot. */
export declare function openInspector(caller: Caller): Promise<Inspector>;
