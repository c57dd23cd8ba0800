import type { History, RunResult } from "../result/schema.js";
export type TestHistory = History[string];
export type Histories = ReadonlyMap<string, TestHistory>;
/** The history that these results of one lineage add up to. */
export declare function historyOf(stored: RunResult[]): Histories;
/** The summary for a base run to carry: the history so far, and its own outcomes. */
export declare function carriedHistory(before: Histories, result: RunResult): History;
/** A retry passed, or a failure came and went within one run. */
export declare function showsFlakiness(history: TestHistory | undefined): boolean;
/** Takes results newest first, and keeps none of them. It needs no more once one carries the summary of the rest. */
export declare class HistoryReader {
    private readonly samples;
    private readonly seen;
    private carried;
    private runs;
    get wantsMore(): boolean;
    addOlder(result: RunResult): void;
    histories(): Histories;
    private isCopy;
}
