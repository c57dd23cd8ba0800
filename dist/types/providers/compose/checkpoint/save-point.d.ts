import { type ComposeModel, type ComposeService } from "../../../isolation/model.js";
/**
 * The point of a launch at which a checkpoint is saved: the one-shots have ended, and what depends on them has not
 * started. So an application starts once in every run, on the same data, and never sees its database restart.
 */
export interface SavePoint {
    /** They run before it, or not at all. */
    oneShots: string[];
    /** The other services that run before it: what the one-shots depend on, and what has nothing to do with them. */
    servers: string[];
    /** Those of the servers that a one-shot depends on. */
    needed: string[];
    /** By service, why it runs after it. Its dependants do too. */
    afterSave: Record<string, string>;
}
export interface SavePointFacts {
    /** As the compose files have it. */
    written: ComposeModel;
    /** Isolated. */
    model: ComposeModel;
    dormant: string[];
    jobs: string[];
    /** What differs in each run, by what to call it. */
    runValues: [what: string, value: string][];
    /** What earlier runs found out. */
    exclusions: Record<string, string>;
    kindOf(path: string): string;
}
export declare function savePointOf(facts: SavePointFacts): SavePoint;
/** All that the compose files say of a service, less its names, host ports and paths: those differ by run and clone. */
export declare function settingsOf(service: ComposeService, model: ComposeModel): Record<string, unknown>;
