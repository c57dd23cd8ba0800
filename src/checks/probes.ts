import type { Caller } from "../actions/caller.js";

/** Polls `await_ready.poll` until every probe holds. Throws a `Failure` when the time is up or a service dies. */
export async function awaitProbes(_caller: Caller, _timeoutMs: number): Promise<void> {
  throw new Error("SEAM");
}
