import { messageOf } from "../errors.js";
import type { Action } from "../manifest/schema/actions.js";
import type { ActionResult } from "../result/schema.js";
import { isFailure } from "../result/status.js";
import { runAction } from "./action.js";
import type { ForegroundCommand } from "./call.js";
import type { Caller } from "./caller.js";
import { EvidenceStore } from "./evidence/store.js";
import { definitionOf } from "./fingerprint.js";
import type { Verdict } from "./outcome.js";
import { type Part, runPart } from "./part.js";
import { runHooks } from "./steps.js";
import { StepValues } from "./values.js";

export interface SuiteOptions {
  /** A subset of the manifest's own action objects, in its order. */
  actions: Action[];
  /** What the one action runs, under `run -- COMMAND`. */
  command?: ForegroundCommand;
  failFast: boolean;
  concurrency: number;
  partOf?(action: Action): Part;
  /** Called once for every action, redacted, in any order: also for those that were skipped or never reached. */
  onResult(result: ActionResult): void;
}

/** Runs `test.before`, the actions and `test.after`. Throws when a hook fails, after reporting every action. */
export async function runSuite(caller: Caller, options: SuiteOptions): Promise<void> {
  const { context } = caller;
  const shared = new StepValues(context.scope);
  const errors: unknown[] = [];
  const note = (error: unknown): void => void errors.push(error);
  await runHooks(caller, "before", shared).catch(note);
  await runActions(caller, options, shared, errors.length > 0 ? "test.before failed" : undefined);
  if (!context.signal.aborted) await runHooks(caller, "after", shared).catch(note);
  context.signal.throwIfAborted();
  for (const later of errors.slice(1)) context.journal.warn(messageOf(later));
  if (errors.length > 0) throw errors[0];
}

async function runActions(caller: Caller, options: SuiteOptions, shared: StepValues, stopped?: string): Promise<void> {
  const { context } = caller;
  const { journal, loaded, signal } = context;
  const positions = new Map(loaded.manifest.phases.test.actions.map((action, index) => [action, index]));
  const store = new EvidenceStore(context);
  const queue = options.actions.values();
  let stop = stopped;

  const decide = async (action: Action): Promise<Verdict> => {
    if (action.skip !== undefined) return { status: "skip", skipped: "declared", reason: action.skip };
    if (signal.aborted) stop = "the run was interrupted";
    if (stop !== undefined) return { status: "skip", skipped: "stopped", reason: `not run: ${stop}` };
    journal.emit("action.start", action.name, { action: action.name });
    const running = options.command
      ? runAction(caller, action, shared, store, options.command)
      : runPart(caller, action, shared, store, options.partOf?.(action));
    return running.catch((error: unknown): Verdict => {
      if (signal.aborted) return { status: "skip", skipped: "stopped", reason: "the run was interrupted" };
      return { status: "error", reason: messageOf(error) };
    });
  };

  const work = async (): Promise<void> => {
    for (const action of queue) {
      const { name } = action;
      const startedAt = new Date().toISOString();
      const started = performance.now();
      const verdict = await decide(action);
      const { status } = verdict;
      const durationMs = status === "skip" ? 0 : Math.round(performance.now() - started);
      const failed = isFailure(status);
      if (failed && options.failFast) stop ??= `"${name}" failed and the policy is fail-fast`;
      const source = options.command
        ? undefined
        : loaded.locate(["phases", "test", "actions", positions.get(action) ?? 0]);
      const definition = definitionOf(action);
      const result = Object.assign({ name, status, durationMs, startedAt }, verdict, { definition, source });
      options.onResult(context.redactor.result(result));
      const severity = failed ? "error" : "info";
      journal.emit("action.end", name, { action: name, severity, payload: { status, durationMs } });
    }
  };
  await Promise.all(Array.from({ length: Math.min(options.concurrency, options.actions.length) }, work));
}
