import type { RunResult } from "../../result/schema.js";
import { type Histories, type TestHistory } from "./history.js";
import { type Lineage } from "./lineage.js";
interface Listed {
    name: string;
    /** Oldest first, as in a RunResult's `history`. */
    outcomes: string;
}
/** What the history of one manifest, profile and set of parameters comes to. Lists start with the latest break, the flakiest, the slowest. */
export interface HistorySummary extends Lineage {
    newest: {
        commit: string | null | undefined;
        endedAt: string;
    };
    runs: number;
    tests: number;
    /** `since` is absent when the run in which it began is no longer stored. */
    failing: (Listed & {
        runs: number;
        since: TestHistory["failingSince"];
    })[];
    flakiest: (Listed & {
        flakyRuns: number;
        runs: number;
    })[];
    slowest: (Listed & {
        typicalMs: number;
        share: number;
    })[];
}
export declare function summariseHistory(histories: Histories, newest: RunResult): HistorySummary;
export {};
