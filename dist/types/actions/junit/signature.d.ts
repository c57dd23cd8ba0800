import type { Sources } from "./place.js";
import type { Fault } from "./report.js";
export interface Normalizing {
    sources: Sources;
    /** Takes what varies between runs out of a text. */
    steady(text: string): string;
}
/** How a case failed: equal across runs for one failure, and different for another. */
export declare function signatureOfCase(faults: Fault[], reading: Normalizing): string;
