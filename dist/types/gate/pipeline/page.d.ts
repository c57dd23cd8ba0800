import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
export interface Reported {
    result: RunResult;
    decision?: Decision;
    /** The run's folder, from which its evidence and logs are taken. */
    folder: string;
}
export declare const PAGE_FILE = "report.html";
/** Writes `report.html` into the run's folder, and returns its path. */
export declare function writePage(reported: Reported): string;
export declare function renderPage({ result, decision, folder }: Reported): string;
