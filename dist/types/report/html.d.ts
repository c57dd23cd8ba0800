import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
import { type KeptFiles } from "./html/parts.js";
export interface PageOptions {
    decision?: Decision;
    /** What the run kept, by path from its folder. */
    files?: KeptFiles;
}
export declare function htmlReport(result: RunResult, { decision, files }?: PageOptions): string;
