import { mkdirSync, rmSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { messageOf } from "../../errors.js";
import { resolveCommit } from "../../host/git-history.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { Ledger, scratchPath } from "../../ownership/record.js";
import { firstFew } from "../../result/excerpt.js";
import type { PhaseResult, RunEvent, RunResult, TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { type FinishedRun, runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import type { Rerun } from "../decision/attempts.js";
import { reachedTests } from "../decision/problems.js";
import type { Checkout } from "./checkout.js";
import { RESULT_FILE } from "./result-files.js";
import type { Workspace } from "./workspace.js";

interface Run {
  loaded: LoadedManifest;
  options: AttemptOptions;
}

export interface RetrySetting extends Run {
  first: FinishedRun;
  /** The working tree as it was before the first attempt. Absent outside git. */
  workspace: Workspace | undefined;
  /** Whether a path is one of the reports that the actions write. */
  isReport(path: string): boolean;
  /** A private folder, made when first asked for. */
  scratch(): Promise<string>;
  gitEnv?: Record<string, string>;
}

/** Runs the later attempts of a run, each on a fresh stack. All evidence ends up in the first attempt's folder. */
export class Retrier {
  readonly warnings: string[] = [];
  private number = 1;
  private copy: Checkout | undefined;
  private staysInPlace = false;

  constructor(private readonly setting: RetrySetting | (Run & { first: FinishedRun; workspace?: undefined })) {}

  async attempt(rerun: Rerun, isRepeat = false): Promise<RunResult> {
    const { options, first } = this.setting;
    // A stack that stays up must be found under the slot that the result names.
    const slot = options.keep ? (first.result.slot ?? undefined) : options.slot;
    const down = options.keep && slot ? await bringDown(slot, options) : undefined;
    if (down && isFailure(down.verdict)) return down;
    const attempt = ++this.number;
    const shown = firstFew([...(rerun.tests ?? rerun.actions)], 5);
    const message = `attempt ${attempt}, on a fresh stack${isRepeat ? ", to see what varies" : ""}: ${shown}`;
    const note = announce(options, "attempt.start", message, { attempt });
    const result =
      (await this.runInCopy(rerun, slot)) ??
      (await this.run(this.setting, rerun, slot).catch((error: unknown) => notStarted(first.result, attempt, error)));
    return { ...result, events: [...(down?.events ?? []), note, ...result.events] };
  }

  /** What an attempt left in the working tree is not ours to delete, so the retry moves to a copy without it. */
  private async runInCopy(rerun: Rerun, slot: string | undefined): Promise<RunResult | undefined> {
    const { setting } = this;
    // A kept stack would outlive the copy that it binds.
    if (!setting.workspace || setting.options.keep || this.staysInPlace) return undefined;
    if (!this.copy && (await setting.workspace.isUnchanged())) return undefined;
    try {
      this.copy ??= await copyOf(setting, setting.workspace);
      await this.copy.reset();
      const result = await this.run(this.copy.relocate(setting.loaded, setting.options), rerun, slot);
      const failed = result.phases.filter(({ status }) => isFailure(status));
      if (reachedTests(result) || result.interrupted || failed.some(({ phase }) => phase === "teardown")) return result;
      throw new Error(failed[0]?.error ?? `${failed[0]?.phase} failed`);
    } catch (error) {
      this.staysInPlace = true;
      this.warnings.push(
        `retries saw the files that earlier attempts left, since a clean copy did not run: ${messageOf(error)}`,
      );
      return undefined;
    }
  }

  private async run({ loaded, options }: Run, { actions, cases }: Rerun, slot: string | undefined): Promise<RunResult> {
    const { folder } = this.setting.first;
    const isRecorded = ({ type, action }: RunEvent): boolean =>
      !type?.startsWith("action.") || actions.includes(action ?? "");
    const attempt = await runOnce(loaded, {
      ...options,
      slot,
      retry: actions,
      cases,
      runsFolder: join(folder, "attempts", String(this.number)),
      ownFiles: [...(options.ownFiles ?? []), folder],
      onEvent: (event) => (isRecorded(event) ? options.onEvent?.(event) : undefined),
    });
    forgetResult(attempt);
    const moved = withFilesUnder(relative(folder, attempt.folder), attempt.result);
    return { ...moved, events: moved.events.filter(isRecorded) };
  }
}

/** The first attempt's findings must not be lost when a later one cannot start, as on a full disk. */
function notStarted(first: RunResult, attempt: number, cause: unknown): RunResult {
  const error = `attempt ${attempt} could not start: ${messageOf(cause)}`;
  const setup: PhaseResult = {
    phase: "setup",
    status: "error",
    error,
    durationMs: 0,
    assertions: [],
    isolationChecks: [],
  };
  return { ...first, verdict: "error", endedAt: new Date().toISOString(), phases: [setup], actions: [], events: [] };
}

async function copyOf({ scratch, gitEnv, isReport }: RetrySetting, workspace: Workspace): Promise<Checkout> {
  const { Checkout } = await import("./checkout.js");
  const commit = await resolveCommit({ cwd: workspace.root }, "HEAD");
  if (!commit) throw new Error("the repository has no commit");
  const folder = join(await scratch(), "change");
  mkdirSync(folder);
  return new Checkout({ workspace, commit, supplies: workspace, gitEnv }, folder, isReport);
}

/** An event between two runs, told to the listener and returned for the record. */
export function announce({ onEvent }: AttemptOptions, type: string, message: string, payload?: object): RunEvent {
  const event = {
    ts: new Date().toISOString(),
    severity: type === "warning" ? "warn" : "info",
    type,
    message,
    payload,
  };
  onEvent?.(event);
  return event;
}

/** The result of a run that serves another is deleted, or it could be taken for a whole one. */
export function forgetResult({ folder }: FinishedRun): void {
  rmSync(join(folder, RESULT_FILE), { force: true });
}

/** Tears down the failed attempt that `--keep` left up, if it did. */
async function bringDown(slot: string, options: AttemptOptions): Promise<RunResult | undefined> {
  const ledger = Ledger.open(scratchPath(slot));
  if (!ledger?.record.kept) return undefined;
  const down = await (await import("../../run/attach.js")).tearDownKept(ledger, options);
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
