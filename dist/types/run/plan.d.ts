import type { RunContext } from "../context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Change, Plan, Refusal } from "../providers/provider.js";
import type { Forecast } from "../result/forecast.js";
import type { AttemptOptions } from "./options.js";
export interface ShownPlan {
    project: string;
    changes: Change[];
    refusals: Refusal[];
    /** How commands on the host would be guarded, a phrase for each guard. */
    hostCommands: string[];
    /** Under `launch.checkpoint`. */
    checkpoint?: Forecast;
    /** The isolated model, redacted. */
    compose: unknown;
    objects?: unknown[];
}
/** What a launch would do. Setup's steps do not run, so it works from the files in `{src}`. */
export declare function showPlan(loaded: LoadedManifest, options: AttemptOptions): Promise<ShownPlan>;
/** Lends the plan, unredacted. There is none when the manifest launches nothing. */
export declare function withPlan<T>(loaded: LoadedManifest, options: AttemptOptions, use: (plan: Plan | undefined, context: RunContext) => Promise<T>): Promise<T>;
