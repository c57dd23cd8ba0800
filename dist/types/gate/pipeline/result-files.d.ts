import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
export declare const RESULT_FILE = "result.json";
export declare const DECISION_FILE = "decision.json";
/** The results in these files, and at any depth in these folders. */
export declare function readResults(paths: string[]): RunResult[];
export declare function writeGated(folder: string, { result, decision }: {
    result: RunResult;
    decision: Decision;
}): void;
/** The JSON files at any depth, less those that runs keep as evidence. */
export declare function resultFilesIn(folder: string, warn: (message: string) => void, seen?: Set<string>): string[];
