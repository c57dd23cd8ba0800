import type { PlannedLaunch } from "./key.js";
export declare function exclusionsOf(planned: PlannedLaunch): Record<string, string>;
export declare function exclude(planned: PlannedLaunch, exclusions: Record<string, string>): void;
export declare function exclusionsPath({ context: { place, redactor, loaded }, inputs: { model }, isolated, globs, store, }: PlannedLaunch): string;
/** Why this launch is not saved, though nothing is wrong with it. */
export declare class NotSaved extends Error {
    readonly exclusions: Record<string, string>;
    constructor(exclusions: Record<string, string>);
    static because(services: string[], why: string): NotSaved;
}
export declare function describeExclusions(afterSave: Record<string, string>): string;
