import { type Repository } from "../../host/git-history.js";
import type { RunResult } from "../../result/schema.js";
/** What a change is judged against. */
export interface Base {
    /** Absent when it cannot be told, and for a first commit. */
    commit: string | undefined;
    /** Whether this checkout has the commit. If not, it is only a name to look up in the corpus. */
    inGit: boolean;
    /** The candidate is the base branch itself. */
    onBaseBranch: boolean;
    warnings: string[];
}
export declare function findBase(repository: Repository, candidate: Pick<RunResult, "commit" | "dirty">, asked: {
    base?: string;
    onBaseBranch?: boolean;
}): Promise<Base>;
