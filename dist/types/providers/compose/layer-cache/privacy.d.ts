import type { PlatformContext } from "../../../context.js";
import { type ComposeBuild, type ComposeModel } from "../../../isolation/model.js";
import type { Privacy } from "./public-part.js";
export interface BuildPrivacy extends Privacy {
    /** The paths, from the build's context, that are not as committed. */
    uncommitted: string[];
    /** Those of them that a COPY of the glob takes. */
    takenBy(glob: string): string[];
}
/** A pull request can read what is committed and pull what is public. All else that a build takes may be a secret. */
export declare function privacyOf(context: PlatformContext, model: ComposeModel, build: ComposeBuild): Promise<BuildPrivacy>;
