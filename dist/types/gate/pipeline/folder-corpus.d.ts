import type { RunResult } from "../../result/schema.js";
import { type Corpus } from "./corpus.js";
/** Enough of a stored result to know whether to read it. */
interface Entry {
    file: string;
    commit: string | null | undefined;
    endedAt: string;
}
type Load = (file: string) => Promise<RunResult | undefined>;
/** The results at any depth in a folder, which need not exist yet. */
export declare function folderCorpus(folder: string): Corpus;
/** The stored results, newest first, and the way to read one. What cannot be read adds to `warnings`. */
export declare function listFolder(folder: string, signal?: AbortSignal): Promise<{
    entries: Entry[];
    load: Load;
    warnings: Set<string>;
}>;
export {};
