import type { LoadedManifest } from "../manifest/problem.js";
import type { RunResult } from "../result/schema.js";
import type { AttemptOptions } from "./options.js";

export interface FinishedRun {
  result: RunResult;
  /** Holds `result.json`, evidence and logs. */
  folder: string;
}

/** One pass through the six phases. Throws only `UsageError`, and then nothing ran. */
export async function runOnce(_loaded: LoadedManifest, _options: AttemptOptions): Promise<FinishedRun> {
  throw new Error("SEAM");
}
