import type { LoadedManifest } from "../../manifest/problem.js";
import { type FinishedRun, runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";

/** A run with its retries, of which there are none by default: what `run`, the library and the Action's `run` call. */
export async function runWithRetries(
  loaded: LoadedManifest,
  { retries = 0, ...options }: AttemptOptions & { retries?: number },
): Promise<FinishedRun> {
  const first = await runOnce(loaded, options);
  if (retries === 0 || first.result.verdict === "pass") return first;
  const [{ plainRetries }, { retryRun }] = await Promise.all([import("../decision/retry.js"), import("./retries.js")]);
  return retryRun(loaded, options, first, plainRetries(retries));
}
