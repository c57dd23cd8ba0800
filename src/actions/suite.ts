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
import { ActionQueue, resets } from "./queue.js";
import { shownName } from "./shown-name.js";
import { runHooks } from "./steps.js";
import { StepValues } from "./values.js";

export interface SuiteOptions {
  /** A subset of the manifest's own action objects, in its order. */
  actions: Action[];
  /** What the one action runs, under `run -- COMMAND`. */
  command?: ForegroundCommand;
  failFast: boolean;
  concurrency: number;
  /** In place of one of its own, where the stacks of several workers share the actions. */
  queue?: ActionQueue;
  /** This run launched the stack, so nothing has used it yet. */
  isFresh?: boolean;
  reset?(): Promise<void>;
  partOf?(action: Action): Part;
  /** Called once for every action, redacted, in any order: also for those that were skipped or never reached. */
  onResult(result: ActionResult, action: Action): void;
}

/** Runs `test.before`, the actions and `test.after`. Throws when a hook fails, after reporting every action. */
export async function runSuite(caller: Caller, options: SuiteOptions): Promise<void> {
  const { context } = caller;
  const queue = options.queue ?? new ActionQueue(context, options.actions);
  const state = new StackState(caller, options);
  const errors: unknown[] = [];
  const note = (error: unknown): void => void errors.push(error);
  // On a stack that has been used, a reset comes first, and the hooks after it.
  if (options.isFresh || !queue.resetsFirst) await state.prepare().catch(note);
  if (errors.length > 0) queue.stopped ??= "test.before failed";
  await runActions(caller, options, queue, state);
  if (!context.signal.aborted) await runHooks(caller, "after", state.shared).catch(note);
  context.signal.throwIfAborted();
  for (const later of errors.slice(1)) context.journal.warn(messageOf(later));
  if (errors.length > 0) throw errors[0];
}

/** What actions find: the stack's data, and the values of `test.before`. */
class StackState {
  shared: StepValues;
  /** No action has run since the stack was ready. */
  isClean: boolean;

  constructor(
    private readonly caller: Caller,
    private readonly options: SuiteOptions,
  ) {
    this.shared = new StepValues(caller.context.scope);
    this.isClean = options.isFresh === true;
  }

  async prepare(): Promise<void> {
    this.shared = new StepValues(this.caller.context.scope);
    await runHooks(this.caller, "before", this.shared);
  }

  /** What `test.before` made goes with the rest, so it runs again. */
  async reset(): Promise<StepValues> {
    await this.options.reset?.();
    await this.prepare().catch((error: unknown) => {
      throw new Error(`after the reset, ${messageOf(error)}`);
    });
    return this.shared;
  }
}

async function runActions(caller: Caller, options: SuiteOptions, queue: ActionQueue, state: StackState): Promise<void> {
  const { context } = caller;
  const { journal, loaded, redactor, signal } = context;
  const positions = new Map(loaded.manifest.phases.test.actions.map((action, index) => [action, index]));
  const store = new EvidenceStore(context, queue.evidence);

  const decide = async (action: Action, resetting?: Promise<unknown>): Promise<Verdict> => {
    if (action.skip !== undefined) return { status: "skip", skipped: "declared", reason: action.skip };
    if (signal.aborted) queue.stopped = "the run was interrupted";
    if (queue.stopped !== undefined) return { status: "skip", skipped: "stopped", reason: `not run: ${queue.stopped}` };
    journal.emit("action.start", action.name, { action: shownName(redactor, action.name) });
    try {
      if (resetting) await resetting;
      state.isClean = false;
      if (options.command) return await runAction(caller, action, state.shared, store, options.command);
      const again = resets(loaded.manifest, action) ? () => state.reset() : undefined;
      return await runPart(caller, action, state.shared, store, options.partOf?.(action), again);
    } catch (error) {
      if (signal.aborted) return { status: "skip", skipped: "stopped", reason: "the run was interrupted" };
      return { status: "error", reason: messageOf(error) };
    }
  };

  const work = async (): Promise<void> => {
    for (const group of queue.groups) {
      const isDue = group.resets && !state.isClean && queue.stopped === undefined && !signal.aborted;
      const resetting = isDue ? state.reset() : undefined;
      // Its time is not the action's. Should it fail, each action of the group is an error.
      if (resetting) await resetting.catch(() => {});
      for (const action of group.actions) {
        const { name } = action;
        const startedAt = new Date().toISOString();
        const started = performance.now();
        const verdict = await decide(action, resetting);
        const { status } = verdict;
        const durationMs = status === "skip" ? 0 : Math.round(performance.now() - started);
        const failed = isFailure(status);
        if (failed && options.failFast) queue.stopped ??= `"${name}" failed and the policy is fail-fast`;
        const source = options.command
          ? undefined
          : loaded.locate(["phases", "test", "actions", positions.get(action) ?? 0]);
        const definition = definitionOf(action);
        const shown = shownName(redactor, name);
        const result = Object.assign({ name: shown, status, durationMs, startedAt }, verdict, { definition, source });
        options.onResult(redactor.result(result), action);
        const severity = failed ? "error" : "info";
        journal.emit("action.end", name, { action: shown, severity, payload: { status, durationMs } });
      }
    }
  };
  // A reset would pull the data from under an action that runs beside it.
  const workers = queue.resetsAny ? 1 : Math.min(options.concurrency, options.actions.length);
  if (queue.resetsAny && options.concurrency > 1 && !options.isFresh)
    journal.emit("note", "actions that reset run one at a time on a kept stack");
  await Promise.all(Array.from({ length: workers }, work));
}
