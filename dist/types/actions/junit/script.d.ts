import type { Action } from "../../manifest/schema/actions.js";
/** The action, with a script in which each command says so when it fails. Nothing else about it changes. */
export declare function withFailuresNoted(action: Action): Action;
/** The other commands that failed, and whether the runner's failure kept any from running. */
export declare function besideRunner({ invoke }: Action, output: string): {
    failed: string[];
    skipsSome: boolean;
};
