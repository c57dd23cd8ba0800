import type { ComposeModel } from "../isolation/model.js";
import { discoverStack } from "../providers/registry.js";
import { type Profiles } from "./profiles.js";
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
    profiles: Profiles;
}
export interface StackFiles {
    compose?: string[];
    dotenv?: string[];
    provider?: string;
}
/** The stack that a provider finds, where there is no compose file or that provider is asked for. */
export declare function findOtherStack(folder: string, { compose, dotenv, provider }: StackFiles): ReturnType<typeof discoverStack>;
export declare function readStack(start: string, { compose: given, dotenv }: StackFiles): Promise<ReadStack>;
