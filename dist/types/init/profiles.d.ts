import type { ComposeModel } from "../isolation/model.js";
/** The Compose profiles of a stack. */
export interface Profiles {
    /** The one that `init` turned on. */
    chosen?: string;
    /** Each that is off, with the services that it would add. */
    off: Map<string, string[]>;
}
/** The profiles that have services which `model` lacks, the largest first. `all` is the model with every profile on. */
export declare function profilesOff(model: ComposeModel | undefined, all: ComposeModel | undefined): Profiles["off"];
/**
 * The profile that holds the application, where the services that start without one cannot be it. Only one is chosen,
 * since profiles are often alternatives.
 */
export declare function mainProfile(model: ComposeModel | undefined, all: ComposeModel | undefined): string | undefined;
export declare function describeOff(off: Profiles["off"]): string;
export declare function profileNotes({ chosen, off }: Profiles): string[];
