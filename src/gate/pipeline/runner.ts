import { actionShownAs } from "../../actions/shown-name.js";
import { withScratch } from "../../ownership/scratch.js";
import { firstFew } from "../../result/excerpt.js";
import type { RunResult } from "../../result/schema.js";
import type { Rerun } from "../decision/attempts.js";
import { investigate, type Runner } from "../decision/investigate.js";
import { sameCommit, shortCommit } from "../decision/lineage.js";
import type { BaseRunner } from "./base-run.js";
import type { GateInput, GateOptions } from "./judge.js";
import { announce, Retrier, type RetrySetting } from "./retries.js";

/** The retries, repeats and runs of the base that the decision needs. */
export async function runAgain(
  setting: RetrySetting,
  { base, baseData }: GateInput,
  asked: GateOptions,
): Promise<{ result: RunResult; warnings(isBlocked: boolean): string[] }> {
  const { loaded, options, first, workspace } = setting;
  const { baseline, settings } = baseData;
  // Several commits may land at once. What any of them broke is new since the last one that was tested.
  const commit = (base.onBaseBranch && baseline?.commit) || base.commit;
  const retrier = new Retrier(setting);
  let baseRunner: BaseRunner | undefined;

  const runBase = async (result: RunResult, rerun: Rerun | undefined): Promise<RunResult> => {
    if (!commit || !workspace) return result;
    const followsOtherWork = (await asked.followsOtherWork?.()) || undefined;
    const trustsOutside = settings.outage === "warn";
    const request = { ...setting, workspace, commit, stored: baseline, trustsOutside };
    baseRunner ??= new (await import("./base-run.js")).BaseRunner(request);
    const name = shortCommit(commit);
    const message = rerun
      ? `running the base commit ${name}: ${firstFew([...(rerun.tests ?? [])], 5)}`
      : `the base commit ${name} has no stored result: running it now`;
    const start = announce(options, "base.start", message);
    await baseRunner.run(rerun);
    const end = announce(options, "base.end", `the run of ${name} has ended`);
    const interrupted = options.signal?.aborted ? { interrupted: true, verdict: "error" as const } : {};
    const totalDurationMs = Math.max(result.totalDurationMs, Date.parse(end.ts) - Date.parse(result.startedAt));
    const events = [...result.events, start, end];
    const baseRun = baseRunner.baseRun && { ...baseRunner.baseRun, followsOtherWork };
    return { ...result, ...interrupted, endedAt: end.ts, totalDurationMs, events, baseRun };
  };
  const runner: Runner = {
    change: (rerun, isRepeat) => retrier.attempt(rerun, isRepeat),
    base: runBase,
    canRunBase: (action) => settings.baseRun && base.inGit && (baseRunner?.canRun(action) ?? true),
    hasRerun: (name) => actionShownAs(loaded.manifest, name)?.rerun !== undefined,
    nowMs: () => performance.now(),
  };
  const isStoredAtBase = sameCommit(baseline?.commit, commit);
  const result = await investigate(first.result, baseData, runner, { onBaseBranch: base.onBaseBranch, isStoredAtBase });
  return { result, warnings: (isBlocked) => [...(baseRunner?.warnings(isBlocked) ?? []), ...retrier.warnings] };
}

/** Like `withScratch`, but a run that needs no second checkout pays for no folder and no watchdog. */
export async function withLazyScratch<T>(use: (scratch: () => Promise<string>) => Promise<T>): Promise<T> {
  let folder: Promise<string> | undefined;
  let held: Promise<unknown> | undefined;
  let release = (): void => {};
  const open = (): Promise<string> =>
    new Promise((resolve, reject) => {
      const hold = (path: string): Promise<void> =>
        new Promise((done) => {
          release = done;
          resolve(path);
        });
      held = withScratch(hold).catch(reject);
    });
  try {
    return await use(() => (folder ??= open()));
  } finally {
    release();
    await held;
  }
}
