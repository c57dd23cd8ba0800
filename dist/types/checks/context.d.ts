import type { Caller } from "../actions/caller.js";
import type { RunContext } from "../context.js";
import type { Plan } from "../providers/provider.js";
import type { Finding, PhaseName } from "../result/schema.js";
/** What the phases so far have found out. */
export interface RunFacts {
    plan?: Plan;
    /** The absolute path of `connection.emit`, once this run has written it or seen it written. */
    emitted?: string;
    /** The secrets that each service's log held before it was redacted and saved. Absent until logs are saved. */
    secretsInLogs?: ReadonlyMap<string, ReadonlySet<string>>;
    /** Absolute paths of what the run writes outside its own folders, such as `--events`. These are not live data. */
    ownFiles?: readonly string[];
}
/** What a check is given. A check that cannot look throws, and its status is `error`. */
export interface CheckContext {
    caller: Caller;
    context: RunContext;
    phase: PhaseName;
    facts: RunFacts;
    /** The manifest names this check, so a platform that does not answer is an error and no reason to skip it. */
    asked: boolean;
    platform: PlatformChecks;
}
export type Check = (check: CheckContext) => Promise<Finding> | Finding;
/** The checks that only the stack's platform can answer, with its watch on the live stack behind them. */
export interface PlatformChecks {
    /** Takes in what has turned out to be live since the last call. */
    refresh(context: RunContext): Promise<void>;
    containersRunning(count: number, check: CheckContext): Promise<Finding>;
    containersRemaining(count: number, check: CheckContext): Promise<Finding>;
    projectNameMatches(pattern: string, check: CheckContext): Promise<Finding>;
    projectDistinct: Check;
    portsDisjoint: Check;
    portsProjected: Check;
    liveStackUnmodified: Check;
    searchLiveData(needles: string[], check: CheckContext): Promise<LiveDataSearch>;
    /** Ends the watch. */
    close(): void;
}
export interface LiveDataSearch {
    /** One for each place where the live stack keeps data. */
    findings: Finding[];
    /** Where there is no live stack, how it was looked for. */
    absent?: string;
}
