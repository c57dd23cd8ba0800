import type { RunResult } from "../result/schema.js";
import type { GitHubApi } from "./api.js";
/** GitHub's limit, less room for the marker. */
export declare const MAX_COMMENT_BYTES = 65000;
interface Subject {
    pull: number;
    runId: number;
    result: RunResult;
    variant: string;
}
/** Writes this manifest and profile's one comment on the pull request, or brings it up to date. */
export declare function keepComment(api: GitHubApi, subject: Subject, markdown: string): Promise<void>;
export {};
