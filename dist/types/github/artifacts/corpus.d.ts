import { type Corpus } from "../../gate/pipeline/corpus.js";
import { type Access, GitHubApi } from "../api.js";
/** However long the history is. */
export declare const CORPUS_REQUESTS = 15;
interface Wanted {
    branch: string;
    variant: string;
    /** An earlier attempt of the present run is no history. */
    runId: number;
}
/** The results that this repository's own runs of a branch stored as artifacts. It never throws: it warns. */
export declare function artifactCorpus(api: GitHubApi, { branch, variant, runId }: Wanted, access: Access): Corpus;
export {};
