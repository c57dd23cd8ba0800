import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
export interface MarkdownOptions {
    decision?: Decision;
    /** Default: what a job summary holds. */
    maxBytes?: number;
    /** What tells this run from others of the same manifest and profile, such as a matrix leg. */
    variant?: string;
    /** For the last line. These are written as they are, so they must not be a user's text. */
    links?: {
        label: string;
        url: string;
    }[];
    /** The commit may be in nobody's clone, as with a pull request's merge commit. */
    fetchCommit?: boolean;
}
/** A run, and the gate's decision on it, for a reviewer. */
export declare function markdownReport(result: RunResult, options?: MarkdownOptions): string;
