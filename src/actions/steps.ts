import { Failure, type ManifestPath } from "../manifest/problem.js";
import type { NamedCall, Step } from "../manifest/schema/actions.js";
import { attempt } from "./attempt.js";
import type { Call } from "./call.js";
import type { Caller } from "./caller.js";
import { firstLine } from "./command.js";
import type { Memory } from "./memory.js";
import { excerptOf, type Outcome } from "./outcome.js";

/** Runs a phase's steps in order. Throws a `Failure` at the first that fails and is not optional. */
export async function runSteps(caller: Caller, steps: Step[], at: ManifestPath): Promise<void> {
  for (const [index, step] of steps.entries()) await runStep(caller, step, [...at, index]);
}

/** A step, or a named call of `test.before` or `test.after`. Throws unless it passes, is skipped or is optional. */
export async function runStep(
  caller: Caller,
  step: Step | NamedCall,
  at: ManifestPath,
  memory?: Memory,
): Promise<Outcome> {
  const { journal } = caller.context;
  const call: Call = "invoke" in step ? step : { invoke: step, timeout: step.timeout };
  const label = labelOf(step);
  const started = performance.now();
  journal.emit("step.start", label);
  const outcome = await attempt(caller, call, { memory });
  const { status, reply, service } = outcome;
  const exitCode = reply?.ending.kind === "command" ? reply.ending.exitCode : undefined;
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

export function labelOf(step: Step | NamedCall): string {
  return "invoke" in step ? step.name : (step.label ?? firstLine(step.run));
}

function howItEnded({ status, unmet, actual, expected, reason }: Outcome): string {
  if (status === "skip") return `was skipped: ${reason}`;
  if (unmet[0] === "exitCode" && expected === "exit code 0") return `failed with ${actual}`;
  return `${status === "error" ? "could not run" : "failed"}: ${reason}`;
}
