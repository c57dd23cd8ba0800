import { join } from "node:path";
import { messageOf } from "../../errors.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { writeResult } from "../../run/folder.js";
import { type FinishedRun, runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";

/** A run with its retries, of which there are none by default: what `run`, the library and the Action's `run` call. */
export async function runWithRetries(
  loaded: LoadedManifest,
  { retries = 0, ...options }: AttemptOptions & { retries?: number },
): Promise<FinishedRun> {
  const first = await runOnce(loaded, options);
  if (retries === 0 || first.result.verdict === "pass") return first;
  const [{ retryFailures }, { Retrier, announce }] = await Promise.all([
    import("../decision/retry.js"),
    import("./retries.js"),
  ]);
  const retrier = new Retrier({ loaded, options, first });
  const result = await retryFailures(first.result, retries, (rerun) => retrier.attempt(rerun));
  try {
    writeResult(join(first.folder, "result.json"), result);
  } catch (error) {
    const message = `the result could not be written to ${first.folder}: ${messageOf(error)}`;
    result.events.push(announce(options, "warning", message));
  }
  return { ...first, result };
}
