import { type LoadedManifest } from "../manifest/problem.js";
import type { RunContext } from "../stack/context.js";
import type { Change, Plan, Refusal } from "../stack/provider.js";
import type { AttemptOptions } from "./options.js";
export interface ShownPlan {
    project: string;
    changes: Change[];
    refusals: Refusal[];
    /** The isolated model, redacted. */
    compose: unknown;
}
/** What a launch would do. Setup's steps do not run, so it works from the files in `{src}`. */
export declare function showPlan(loaded: LoadedManifest, options: AttemptOptions): Promise<ShownPlan>;
/** Lends the plan, unredacted. There is none when the manifest launches nothing. */
export declare function withPlan<T>(loaded: LoadedManifest, options: AttemptOptions, use: (plan: Plan | undefined, context: RunContext) => Promise<T>): Promise<T>;
