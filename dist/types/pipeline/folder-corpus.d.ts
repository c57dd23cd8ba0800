import type { Corpus } from "./corpus.js";
/** The results at any depth in a folder, which need not exist yet. */
export declare function folderCorpus(folder: string): Corpus;
