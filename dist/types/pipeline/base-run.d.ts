import type { Precedent } from "../gate/decide.js";
import { type LoadedManifest } from "../manifest/problem.js";
import type { RunResult } from "../result/schema.js";
import type { AttemptOptions } from "../run/options.js";
import { type BaseRequest } from "./base-checkout.js";
export interface BaseRunOutcome {
    /** As much of the run as is evidence. */
    baseRun?: RunResult["baseRun"];
    warnings: string[];
}
/** Runs the base commit on the spot, from a checkout of its own. Its logs and evidence are kept under `base/`. */
export declare function runBase(loaded: LoadedManifest, options: AttemptOptions, { precedent, ...request }: BaseRequest & {
    precedent: Precedent;
}): Promise<BaseRunOutcome>;
