import type { Caller } from "../actions/caller.js";
/** Polls `await_ready.poll` until every probe holds. Throws a `Failure` when the time is up or a service dies. */
export declare function awaitProbes(caller: Caller, timeoutMs: number): Promise<void>;
