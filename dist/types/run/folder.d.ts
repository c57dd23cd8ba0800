import type { RunResult } from "../result/schema.js";
/** Where runs keep their files: in the checkout or, when that cannot be written, in the temp folder. */
export declare function runsFolderOf(src: string): string;
/** Makes the run's folder, empty, and prunes old ones beside it. Only what a run made is ever removed. */
export declare function prepareFolder(folder: string): void;
/** A reader never sees half a result. */
export declare function writeResult(path: string, result: RunResult): void;
