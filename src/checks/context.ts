import type { Caller } from "../actions/caller.js";
import type { RunContext } from "../context.js";
import type { LiveWatch } from "../platforms/docker/live/watch.js";
import type { Plan } from "../providers/provider.js";
import type { PhaseName } from "../result/schema.js";

/** What the spine has learnt so far. */
export interface RunFacts {
  plan?: Plan;
  /** The absolute path of `connection.emit`, once this run has written it or seen it written. */
  emitted?: string;
  /** The secrets that each service's log held before it was redacted and saved. Absent until logs are saved. */
  secretsInLogs?: ReadonlyMap<string, ReadonlySet<string>>;
  /** Absolute paths of what the run writes outside its own folders, such as `--events`. These are not live data. */
  ownFiles?: readonly string[];
}

/** What a check looks with. A check that cannot look throws, and its status is `error`. */
export interface CheckContext {
  caller: Caller;
  context: RunContext;
  phase: PhaseName;
  seen: RunFacts;
  /** The manifest names this check, so a missing engine is an error and no reason to skip it. */
  asked: boolean;
  /** Throws why the watch could not start. */
  watch(): LiveWatch;
}
