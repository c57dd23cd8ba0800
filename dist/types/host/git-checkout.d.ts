import { type Repository } from "./git-history.js";
/**
 * Checks a commit out into `into`, as a repository of its own that borrows the objects. Unlike `git worktree add`
 * it leaves no trace in the original, so deleting the folder is all the cleaning there is.
 */
export declare function checkOut(repository: Repository, commit: string, into: string): Promise<void>;
