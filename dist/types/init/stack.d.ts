import type { ComposeModel } from "../isolation/model.js";
/** What `init` knows of a repo's stack. */
export interface ReadStack {
    /** Where `.testenv` goes. */
    folder: string;
    repo: string;
    /** Relative to `folder`. Undefined leaves the choice to Compose. */
    files: string[] | undefined;
    /** Relative to `folder`. Empty leaves the choice to Compose. */
    envFiles: string[];
    /** It holds the values of variables, so nothing is copied from it unchecked. */
    model: ComposeModel;
    /** With `${VARIABLE}` as written. Some versions of Compose cannot give this for every file. */
    written: ComposeModel | undefined;
}
export interface StackFiles {
    compose?: string[];
    dotenv?: string[];
}
export declare function readStack(start: string, { compose: given, dotenv }: StackFiles): Promise<ReadStack>;
