import type { RunContext } from "../../context.js";
import { type ComposeModel, type ComposeService } from "../../isolation/model.js";
import type { BuiltIn, Sources } from "../provider.js";
interface Mount {
    path: string;
    target: string;
}
/** What a stack takes from the host, by its model as the files have it. It sees nothing of the `emptied` folders. */
export declare function sourcesOf(context: RunContext, model: ComposeModel, emptied?: string[]): Promise<Sources>;
/** The model holds secrets, hence the salt. */
export declare function settingsOf({ place }: RunContext, { services, name, ...rest }: ComposeModel): Record<string, string>;
export declare function imageInputs({ build }: ComposeService, mounts: Mount[]): Omit<BuiltIn, "into">[];
export {};
