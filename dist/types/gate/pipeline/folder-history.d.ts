import { type HistorySummary } from "../decision/history-summary.js";
/** The history of each lineage among a folder's newest results. With `anyRun`, not only of those that the gate counts. */
export declare function readHistories(folder: string, { anyRun }: {
    anyRun: boolean;
}): Promise<{
    histories: HistorySummary[];
    files: string[];
    warnings: string[];
}>;
