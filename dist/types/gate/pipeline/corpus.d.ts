import type { RunResult } from "../../result/schema.js";
import type { Histories } from "../decision/history.js";
import type { Lineage } from "../decision/lineage.js";
/** Stored results. The pipeline checks whatever it returns, so it may return too much. */
export interface Corpus {
    /** Results at the base commit or its nearest ancestor that has one, and the newest, which carries the history. */
    read(wanted: Wanted): Promise<CorpusReading>;
    /** One whole result, which stays the same as later ones are stored: see `inOrderAsOf`. */
    asOf?(lineage: Lineage, timeMs: number): Promise<RunResult | undefined>;
    /** Keeps a result of the base branch, and says where. */
    store?(result: RunResult): Promise<string>;
}
export interface Wanted {
    lineage: Lineage;
    base: string | undefined;
    /** The base commit and its ancestors, nearest first, as far as the checkout knows them. */
    ancestry?: string[];
    /** True for the candidate's own results, which are not evidence about its base. */
    isOwn?(result: RunResult): boolean;
    signal?: AbortSignal;
}
export interface CorpusReading {
    results: RunResult[];
    /** Commits known to be the base or its ancestors, nearest first: for a checkout too shallow to tell. */
    ancestry?: string[];
    /** Default: what `results` add up to. */
    history?: Histories;
    warnings: string[];
}
/** Those stored before `timeMs`, newest first, and then the others, oldest first. A new one can only come last. */
export declare function inOrderAsOf<Stored>(newestFirst: Stored[], timeMs: number, storedAt: (one: Stored) => string): Stored[];
