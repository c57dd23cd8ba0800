import type { HistorySummary } from "../gate/decision/history-summary.js";
export declare function historyText(histories: HistorySummary[], { color }: {
    color: boolean;
}): string;
export declare function historyMarkdown(history: HistorySummary): string;
export declare function historyPage(histories: HistorySummary[]): string;
