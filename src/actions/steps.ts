import { Failure, type ManifestPath } from "../errors.js";
import { placeholdersIn } from "../manifest/placeholder.js";
import type { NamedCall, Step } from "../manifest/schema/actions.js";
import { sketchTarget } from "../manifest/target.js";
import { stringsIn } from "../manifest/walk.js";
import { attempt } from "./attempt.js";
import type { Call } from "./call.js";
import type { Caller } from "./caller.js";
import { hideTaken } from "./hide.js";
import { describeCall, kindOf, targetOf } from "./kinds/declarations.js";
import { excerptOf, type Outcome } from "./outcome.js";
import type { StepValues } from "./values.js";

/** Runs a phase's steps in order. Throws a `Failure` at the first that fails and is not optional. */
export async function runSteps(caller: Caller, steps: Step[], at: ManifestPath): Promise<void> {
  for (const [index, step] of steps.entries()) await runStep(caller, step, [...at, index]);
}

/** Runs `test.before` or `test.after`. The replies of named calls go into `shared`. */
export async function runHooks(caller: Caller, when: "before" | "after", shared: StepValues): Promise<void> {
  const { loaded, journal } = caller.context;
  const { test, launch } = loaded.manifest.phases;
  // The stack is not launched when no selected action needs it. Hooks that need it are then left out.
  const withoutStack = launch !== undefined && !caller.stacks.stack();
  for (const [index, hook] of (test[when] ?? []).entries()) {
    if (withoutStack && aimsAtStack(hook, shared)) {
      journal.emit("note", `step "${labelOf(hook)}" was left out: it needs the stack`);
      continue;
    }
    const { reply } = await runStep(caller, hook, ["phases", "test", when, index], shared);
    if (!reply || !("invoke" in hook)) continue;
    shared.remember(hook.name, reply);
    if (hook.secret) hideTaken(caller, hook.name, shared.scope, loaded.manifest);
  }
}

function aimsAtStack(hook: Step | NamedCall, { scope }: StepValues): boolean {
  const invoke = "invoke" in hook ? hook.invoke : hook;
  const texts = stringsIn(invoke).map(({ value }) => value);
  const placeholders = texts.flatMap((text) => placeholdersIn(text, scope.values));
  if (texts.some((text) => text.includes("TESTENV_PORT_"))) return true;
  if (placeholders.some((one) => one.kind === "port" || (one.kind === "value" && !scope.values.has(one.step))))
    return true;
  const kind = kindOf(invoke);
  if (kind.usesConnections || kind.runsOn?.(invoke) === "service") return true;
  return sketchTarget(targetOf(invoke) ?? "")?.kind === "named";
}

/** A step, or a named call of `test.before` or `test.after`. Throws unless it passes, is skipped or is optional. */
async function runStep(
  caller: Caller,
  step: Step | NamedCall,
  at: ManifestPath,
  values?: StepValues,
): Promise<Outcome> {
  const { journal } = caller.context;
  const call: Call = "invoke" in step ? step : { invoke: step, timeout: step.timeout };
  const label = labelOf(step);
  const started = performance.now();
  journal.emit("step.start", label);
  const outcome = await attempt(caller, call, { values });
  const { status, reply, service } = outcome;
  const exitCode = reply?.exit?.exitCode;
  journal.emit("step.end", label, { payload: { exitCode, durationMs: Math.round(performance.now() - started) } });
  if (status === "pass") return outcome;
  const message = `step "${label}" ${howItEnded(outcome)}`;
  if (status === "skip" || ("optional" in step && step.optional)) {
    journal.warn(status === "skip" ? message : `optional ${message}`);
    return outcome;
  }
  if (status === "error") throw new Error(message);
  throw new Failure(message, { at, service, output: reply && !call.secret ? excerptOf(reply) : undefined });
}

function labelOf(step: Step | NamedCall): string {
  return "invoke" in step ? step.name : (step.label ?? describeCall(step));
}

function howItEnded({ status, unmet, actual, expected, reason }: Outcome): string {
  if (status === "skip") return `was skipped: ${reason}`;
  if (unmet[0] === "exitCode" && expected === "exit code 0") return `failed with ${actual}`;
  return `${status === "error" ? "could not run" : "failed"}: ${reason}`;
}
