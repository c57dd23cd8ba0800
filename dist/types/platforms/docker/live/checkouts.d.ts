import type { RunInfo } from "../../../context.js";
export interface Checkouts {
    /** The top of the repository that holds the folder; the folder itself, with no git. */
    root: string;
    /** The tops of its worktrees and clones, its own included. */
    all: string[];
}
/** The checkouts of the user's repository. Git lists worktrees; clones are looked for around `candidates`. */
export declare function findCheckouts(context: RunInfo, candidates: string[]): Promise<Checkouts>;
/** The same path in each checkout. One outside the repository is the same for all. */
export declare function inEachCheckout(path: string, { root, all }: Checkouts): string[];
