import type { LoadedManifest } from "../../manifest/loaded.js";
import { type FinishedRun } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
/** A run with its retries, of which there are none by default: what `run`, the library and the Action's `run` call. */
export declare function runWithRetries(loaded: LoadedManifest, { retries, ...options }: AttemptOptions & {
    retries?: number;
}): Promise<FinishedRun>;
