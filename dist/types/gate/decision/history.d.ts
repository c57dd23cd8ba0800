import type { History, RunResult } from "../../result/schema.js";
import { type Test } from "./tests.js";
export declare const HISTORY_LENGTH = 100;
export type TestHistory = History[string];
export type Histories = ReadonlyMap<string, TestHistory>;
/** The history that these results of one lineage add up to. */
export declare function historyOf(stored: RunResult[]): Histories;
/** The summary for a base run to carry: the history so far, and its own outcomes. */
export declare function carriedHistory(before: Histories, result: RunResult): History;
/** A retry passed, or a failure came and went within one run. */
export declare function showsFlakiness(history: TestHistory | undefined): boolean;
/** In how many runs it did. A spell of failures is no flakiness. */
export declare function flakyRuns(history: TestHistory | undefined): number;
/** The share of flaky runs. One flake in a test's only two runs must not outrank thirty in a hundred. */
export declare function flakeRate(history: TestHistory | undefined): number;
/** Whether each of its failures says what one in its history did. */
export declare function failedSoBefore({ record }: Test, history: TestHistory | undefined): boolean;
/** How many runs it has failed since it last passed. */
export declare function failingRuns(history: TestHistory | undefined): number;
/** Takes results newest first, and keeps none of them. It needs no more once one carries the summary of the rest. */
export declare class HistoryReader {
    private readonly samples;
    /** Today's name of a namesake that older results only number. */
    private readonly renamed;
    private readonly seen;
    private carried;
    private runs;
    get wantsMore(): boolean;
    addOlder(result: RunResult): void;
    histories(): Histories;
    private nameToday;
    private isCopy;
}
