import type { Caller } from "../actions/caller.js";
import type { CheckedPhase } from "../manifest/schema/assertions.js";
import type { AssertionResult, IsolationCheckResult, PhaseName } from "../result/schema.js";
import type { Plan } from "../stack/provider.js";

/** What the spine has learnt so far. */
export interface Seen {
  plan?: Plan;
  /** The absolute path of `connection.emit`, once this run has written it or seen it written. */
  emitted?: string;
  /** The secrets that each service's log held before it was redacted and saved. Absent until logs are saved. */
  secretsInLogs?: ReadonlyMap<string, ReadonlySet<string>>;
}

/**
 * Answers one run's assertions and isolation checks; none of its functions throws.
 * In teardown the spine asks after the engine's things and the host processes are gone, and before the scratch
 * folder is. An assertion and a check that ask the same thing in one phase share one look.
 */
export interface Inspector {
  assertions(phase: PhaseName, seen: Seen): Promise<AssertionResult[]>;
  /** All of the phase's checks, or only those named. One that is switched off is a `skip`. */
  isolationChecks(phase: CheckedPhase, seen: Seen, only?: string[]): Promise<IsolationCheckResult[]>;
  close(): void;
}

/** Starts watching the engine. The spine calls it before anything runs, and waits for the first snapshot. */
export async function openInspector(_caller: Caller): Promise<Inspector> {
  return { assertions: async () => [], isolationChecks: async () => [], close: () => {} }; // SEAM
}
