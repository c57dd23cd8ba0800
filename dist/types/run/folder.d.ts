import type { RunResult } from "../result/schema.js";
/** Makes the run's folder, empty, and prunes old ones beside it. */
export declare function prepareFolder(folder: string): void;
/** A reader never sees half a result. */
export declare function writeResult(path: string, result: RunResult): void;
