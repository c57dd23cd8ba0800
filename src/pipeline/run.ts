import type { LoadedManifest } from "../manifest/problem.js";
import { type FinishedRun, runOnce } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";

/** A run with its retries: what `run`, the library and the Action's `run` all call. */
export function runWithRetries(
  loaded: LoadedManifest,
  options: AttemptOptions & { retries?: number },
): Promise<FinishedRun> {
  return runOnce(loaded, options); // SEAM
}
