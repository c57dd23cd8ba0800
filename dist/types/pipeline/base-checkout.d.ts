import type { LoadedManifest } from "../manifest/problem.js";
import type { FinishedRun } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";
export interface BaseRequest {
    commit: string;
    candidate: FinishedRun;
    gitEnv?: Record<string, string>;
}
/** Checks the base commit out in `scratch`, and returns what to run there. Nothing in it leads to the change's files. */
export declare function checkOutBase(loaded: LoadedManifest, options: AttemptOptions, { commit, candidate, gitEnv }: BaseRequest, scratch: string): Promise<{
    loaded: LoadedManifest;
    options: AttemptOptions;
}>;
