import type { RunResult } from "../../result/schema.js";
import { type Answer, type GitHubApi } from "../api.js";
export type Artifact = Answer<"GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}">;
/** The result in an artifact. Nothing in it is trusted, and nothing of it reaches the disk. */
export declare function downloadResult(api: GitHubApi, artifact: Artifact): Promise<RunResult>;
export declare function newestFirst(a: Artifact, b: Artifact): number;
