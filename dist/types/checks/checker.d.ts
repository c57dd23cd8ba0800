import type { Caller } from "../actions/caller.js";
import type { RunContext } from "../context.js";
import { type CheckedPhase } from "../manifest/schema/assertions.js";
import type { SharedPlatform } from "../platforms/platform.js";
import type { AssertionResult, IsolationCheckResult, PhaseName } from "../result/schema.js";
import type { RunFacts } from "./context.js";
/** Answers one run's assertions and isolation checks. None of its methods rejects. */
export declare class Checker {
    private readonly platform;
    private readonly platformChecks;
    private readonly facts;
    /** Answers that were given ahead of time, or that an assertion shares with the check of the same meaning. */
    private readonly answers;
    private constructor();
    /** Resolves once the live stack is being watched. */
    static open(context: RunContext, platform: SharedPlatform, facts: RunFacts): Promise<Checker>;
    assertions(phase: PhaseName, caller: Caller): Promise<AssertionResult[]>;
    /** All of the phase's checks, or only those named. One that is switched off is a `skip`. */
    isolationChecks(phase: CheckedPhase, caller: Caller, only?: string[]): Promise<IsolationCheckResult[]>;
    /** Answers teardown's `containers_remaining` now: after the user's teardown, before release removes what it left. */
    countRemaining(caller: Caller): Promise<void>;
    close(): void;
    private isolationCheck;
    private answer;
}
