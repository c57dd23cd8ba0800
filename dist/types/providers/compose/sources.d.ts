import type { RunContext } from "../../context.js";
import { type ComposeModel } from "../../isolation/model.js";
import type { Sources } from "../provider.js";
/** What a stack takes from the host, by its model as the files have it. It sees nothing of the `emptied` folders. */
export declare function sourcesOf(context: RunContext, model: ComposeModel, emptied?: string[]): Promise<Sources>;
/** The model holds secrets, hence the salt. */
export declare function settingsOf({ place }: RunContext, { services, name, ...rest }: ComposeModel): Record<string, string>;
