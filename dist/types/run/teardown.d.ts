import type { Session } from "./session.js";
/** The last phase. Each part runs whatever the parts before it did, on a budget that is not the run's. */
export declare function teardown(session: Session): Promise<void>;
/** For a run that had only the test phase. */
export declare function releaseQuietly({ context, caller }: Session): Promise<void>;
/** `attempt` decides what becomes of a part that fails: the next one runs all the same. */
export declare function runTeardownCommands(session: Session, attempt: (part: () => Promise<unknown>) => Promise<unknown>, budgets?: Record<"steps" | "provisioner", AbortSignal>): Promise<void>;
