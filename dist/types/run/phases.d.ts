import type { PhaseName, PhaseResult } from "../result/schema.js";
import type { RunContext } from "../stack/context.js";
import type { Stack } from "../stack/provider.js";
/** Runs phases and keeps what came of each. */
export declare class Phases {
    private readonly context;
    private readonly stack;
    private readonly results;
    constructor(context: RunContext, stack: () => Stack | undefined);
    /** `body` adds checks to the result, and may set its status. True when nothing failed or errored. */
    run(name: PhaseName, body: (result: PhaseResult) => Promise<void>): Promise<boolean>;
    /** Writes an exception into a phase's result. A second one is added to the first. */
    blame(result: PhaseResult, thrown: unknown): Promise<void>;
    /** Changes a phase that has ended, for a check that can only be answered later. */
    amend(name: PhaseName, change: (result: PhaseResult) => void): boolean;
    skip(name: PhaseName, reason: string): void;
    /** All six, in order. `reason` is for those that neither ran nor were skipped. */
    list(reason: string): PhaseResult[];
}
