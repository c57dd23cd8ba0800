import type { RunResult } from "../../result/schema.js";
/** Results are comparable when these are equal. */
export interface Lineage {
    repo: string;
    /** From the repository's root. */
    manifest: string;
    profile: string;
    params: Record<string, string>;
}
/** What a result leaves out reads as the default. */
export declare function lineageOf(result: Pick<RunResult, "repo" | "manifest" | "profile" | "params">): Lineage;
export declare function sameLineage(one: Lineage, other: Lineage): boolean;
/** Whether the result is one of those that history and baselines are drawn from. */
export declare function belongsTo(lineage: Lineage, result: RunResult): boolean;
/** Either may be abbreviated. */
export declare function sameCommit(one: string | null | undefined, other: string | null | undefined): boolean;
export declare function shortCommit(commit: string): string;
/** Sorts the result that ended last to the front. */
export declare function newestFirst(one: {
    endedAt: string;
}, other: {
    endedAt: string;
}): number;
