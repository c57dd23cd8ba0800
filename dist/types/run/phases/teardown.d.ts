import type { PhaseRun } from "./task.js";
export declare function stopAndSaveLogs({ session, context }: PhaseRun): Promise<void>;
/** After an interrupt there is no time for `compose down` to wait out each stop grace, so the containers go meanwhile. */
export declare function clearEarly({ session, context }: PhaseRun): Promise<void>;
export declare function steps({ caller }: Pick<PhaseRun, "caller">): Promise<void>;
export declare function provisioner({ caller }: Pick<PhaseRun, "caller">): Promise<void>;
/** Release removes whatever is left, but `containers_remaining` asks about the user's own teardown. */
export declare function countRemaining({ session, caller, context }: PhaseRun): Promise<void>;
export declare function removeStack({ session, context }: PhaseRun): Promise<void>;
/** After the stack is gone, and before the scratch folder is. */
export declare function checks({ session, caller, result }: PhaseRun): Promise<void>;
export declare function removeTheRest({ session, context, result }: PhaseRun): Promise<void>;
