import type { PhaseRun } from "./task.js";
/** Before the launch, so that no other run's file is taken for one that the launch wrote. */
export declare function reserveEmitted({ session, context }: PhaseRun): Promise<void>;
/** Writes the connection manifest, unless the launch or a step did. Release puts back what was there. */
export declare function emitConnection({ session, context, caller }: PhaseRun): Promise<void>;
/** Release would do it too, but could tell nobody. */
export declare function restoreEmitted({ context }: PhaseRun): Promise<void>;
