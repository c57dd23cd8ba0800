import { rmSync } from "node:fs";
import { join, posix } from "node:path";
import { type RetryPolicy, retryAsDue } from "../gate/retry.js";
import type { LoadedManifest } from "../manifest/problem.js";
import type { RunEvent, RunResult, TestResult } from "../result/schema.js";
import { type FinishedRun, runOnce } from "../run/once.js";
import type { AttemptOptions } from "../run/options.js";
import { RESULT_FILE, writeJson } from "./result-files.js";

const ATTEMPTS_FOLDER = "attempts";

/** Runs each retry on a fresh stack. The merged result and all evidence end up in the first attempt's folder. */
export async function retryRun(
  loaded: LoadedManifest,
  options: AttemptOptions,
  first: FinishedRun,
  policy: RetryPolicy,
): Promise<FinishedRun> {
  const { folder } = first;
  const result = await retryAsDue(first.result, policy, async (retry, number) => {
    const shown = retry.slice(0, 5).join(", ") + (retry.length > 5 ? ` and ${retry.length - 5} more` : "");
    const note = announce(options, "attempt.start", `attempt ${number}, on a fresh stack: ${shown}`, {
      attempt: number,
    });
    const runsFolder = join(folder, ATTEMPTS_FOLDER);
    const attempt = await runOnce(loaded, { ...options, slot: undefined, retry, runsFolder });
    // On its own it would pass for a whole run.
    rmSync(join(attempt.folder, RESULT_FILE), { force: true });
    const moved = withFilesUnder(posix.join(ATTEMPTS_FOLDER, attempt.result.slot ?? ""), attempt.result);
    return { ...moved, events: [note, ...moved.events] };
  });
  if (result !== first.result) writeJson(join(folder, RESULT_FILE), result);
  return { ...first, result };
}

/** An event between two runs, told to the listener and returned for the record. */
export function announce({ onEvent }: AttemptOptions, type: string, message: string, payload?: object): RunEvent {
  const event = { ts: new Date().toISOString(), severity: "info", type, message, payload };
  onEvent?.(event);
  return event;
}

/** The result, with its kept files named from a folder further up. */
export function withFilesUnder(prefix: string, result: RunResult): RunResult {
  const under = (path: string): string => posix.join(prefix, path);
  const moved = <Test extends TestResult>(test: Test): Test => ({
    ...test,
    evidenceRef: test.evidenceRef && under(test.evidenceRef),
  });
  const actions = result.actions.map((action) => ({
    ...moved(action),
    artifacts: action.artifacts?.map(under),
    tests: action.tests?.map(moved),
  }));
  return { ...result, actions };
}
