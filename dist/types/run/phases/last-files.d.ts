import type { PhaseRun } from "./task.js";
/** Keeps `teardown.artifacts`: what services wrote as they stopped, which no action can see. */
export declare function keepLastFiles({ session: { stack, queue }, context, result }: PhaseRun): Promise<void>;
