import type { RunInfo } from "../../context.js";
import type { Stack } from "../../providers/provider.js";
import type { Journal } from "../../result/journal.js";
import type { IsolationCheckResult, PhaseName, PhaseResult } from "../../result/schema.js";
/** What came of each phase. */
export declare class PhaseResults {
    private readonly journal;
    private readonly stack;
    private readonly results;
    private startedMs;
    constructor(journal: Journal, stack: () => Stack | undefined);
    /** Whether any phase has failed or ended in an error. */
    get failed(): boolean;
    begin(phase: PhaseName): PhaseResult;
    end(result: PhaseResult): void;
    /** Writes an exception into a phase's result. A second one is added to the first. */
    blame(result: PhaseResult, thrown: unknown, context: RunInfo): Promise<void>;
    /** For checks that can only be answered after their phase has ended. */
    addChecks(phase: PhaseName, checks: IsolationCheckResult[]): void;
    /** For each phase, takes another stack's result where that is worse. */
    absorb(other: PhaseResults, where: string): void;
    skip(phase: PhaseName, reason: string): void;
    /** All six, in order. `reason` is for those that neither ran nor were skipped. */
    list(reason: string): PhaseResult[];
}
