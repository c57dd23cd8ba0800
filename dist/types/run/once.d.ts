import type { LoadedManifest } from "../manifest/problem.js";
import { type FinishedRun } from "./finish.js";
import type { AttemptOptions } from "./options.js";
export type { FinishedRun };
/** One pass through the six phases. Throws only `UsageError`, and then nothing ran. */
export declare function runOnce(loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun>;
