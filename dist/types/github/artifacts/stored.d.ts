import type { GitHubApi } from "../api.js";
import { type Artifact } from "./download.js";
/** Finds the baselines of one name, and tells which of them this repository's own runs of the branch uploaded. */
export declare class StoredBaselines {
    private readonly api;
    private readonly name;
    private readonly branch;
    private readonly runs;
    constructor(api: GitHubApi, name: string, branch: string);
    /** Newest first, and not yet trusted. The API promises no order, so a long list is read at both ends. */
    list(): Promise<{
        artifacts: Artifact[];
        complete: boolean;
    }>;
    /** For a commit that a long list left out. `like` is a baseline whose workflow is searched first. */
    atCommit(commit: string, like: Artifact | undefined): Promise<Artifact[]>;
    /** The baseline that counts for this artifact's run, or nothing when that run is not to be trusted. */
    verify(artifact: Artifact): Promise<{
        artifact: Artifact;
        commit: string;
    } | undefined>;
    /** Anyone who opens a pull request chooses its branch's name, and its artifacts' names and content. */
    private trusts;
    private runOf;
    private latestOf;
}
