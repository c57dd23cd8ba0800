import { rmSync } from "node:fs";
import { join, posix, relative } from "node:path";
import type { LoadedManifest } from "../../manifest/problem.js";
import type { RunEvent, RunResult, TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { writeResult } from "../../run/folder.js";
import { type FinishedRun, runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { Ledger, scratchPath } from "../../stack/record.js";
import { type RetryPolicy, retryAsDue } from "../decision/retry.js";
import { RESULT_FILE } from "./result-files.js";

/** Runs each retry on a fresh stack. The merged result and all evidence end up in the first attempt's folder. */
export async function retryRun(
  loaded: LoadedManifest,
  options: AttemptOptions,
  first: FinishedRun,
  policy: RetryPolicy,
): Promise<FinishedRun> {
  const { folder } = first;
  // A stack that stays up must be found under the slot that the result names.
  const slot = options.keep ? (first.result.slot ?? undefined) : options.slot;
  const result = await retryAsDue(first.result, policy, async (retry, number) => {
    const down = options.keep && slot ? await bringDown(slot, options) : undefined;
    if (down && isFailure(down.verdict)) return down;
    const shown = retry.slice(0, 5).join(", ") + (retry.length > 5 ? ` and ${retry.length - 5} more` : "");
    const message = `attempt ${number}, on a fresh stack: ${shown}`;
    const note = announce(options, "attempt.start", message, { attempt: number });
    const wanted = new Set(retry);
    const isRecorded = ({ type, action }: RunEvent): boolean =>
      !type?.startsWith("action.") || wanted.has(action ?? "");
    const attempt = await runOnce(loaded, {
      ...options,
      slot,
      retry,
      runsFolder: join(folder, "attempts", String(number)),
      ownFiles: [...(options.ownFiles ?? []), folder],
      onEvent: (event) => (isRecorded(event) ? options.onEvent?.(event) : undefined),
    });
    forgetResult(attempt);
    const moved = withFilesUnder(relative(folder, attempt.folder), attempt.result);
    return { ...moved, events: [...(down?.events ?? []), note, ...moved.events.filter(isRecorded)] };
  });
  if (result !== first.result) writeResult(join(folder, RESULT_FILE), result);
  return { ...first, result };
}

/** An event between two runs, told to the listener and returned for the record. */
export function announce({ onEvent }: AttemptOptions, type: string, message: string, payload?: object): RunEvent {
  const event = { ts: new Date().toISOString(), severity: "info", type, message, payload };
  onEvent?.(event);
  return event;
}

/** The result of a run that serves another must not lie about, where it could pass for a whole one. */
export function forgetResult({ folder }: FinishedRun): void {
  rmSync(join(folder, RESULT_FILE), { force: true });
}

/** Tears down the failed attempt that `--keep` left up, if it did. */
async function bringDown(slot: string, options: AttemptOptions): Promise<RunResult | undefined> {
  const ledger = Ledger.open(scratchPath(slot));
  if (!ledger?.record.kept) return undefined;
  const down = await (await import("../../run/kept.js")).tearDownKept(ledger, options);
  forgetResult(down);
  return down.result;
}

/** The result, with its kept files named from a folder further up. */
function withFilesUnder(prefix: string, result: RunResult): RunResult {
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
