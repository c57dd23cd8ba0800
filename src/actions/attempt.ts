import { setTimeout as sleep } from "node:timers/promises";
import { renderText } from "../manifest/template.js";
import type { ActiveCall, Call, CallOptions } from "./call.js";
import type { Caller } from "./caller.js";
import { inSeconds } from "./deadline.js";
import { judge } from "./expect/judge.js";
import { listOf } from "./expect/unmet.js";
import { hideReply } from "./hide.js";
import { kindOf } from "./kinds/declarations.js";
import { runnerOf } from "./kinds/runners.js";
import { judged, type Outcome, outcomeOfError } from "./outcome.js";
import { StepValues } from "./values.js";

const WITHIN_PAUSE_MS = { first: 25, longest: 500 };
/** The last look of a `within` gets this long, even when the time is nearly up. */
const SHORTEST_LOOK_MS = 1000;

/** Makes one call and judges it, again and again under `expect.within`. Rejects only when the run is interrupted. */
export async function attempt(caller: Caller, call: Call, options: CallOptions = {}): Promise<Outcome> {
  const within = call.expect?.within ?? call.also?.within;
  if (within === undefined) return once(caller, call, options);
  const limit = options.deadline ?? Number.POSITIVE_INFINITY;
  const end = Math.min(performance.now() + within * 1000, limit);
  let told: Outcome | undefined;
  for (let pause = WITHIN_PAUSE_MS.first; ; pause = Math.min(pause * 2, WITHIN_PAUSE_MS.longest)) {
    const deadline = Math.min(Math.max(end, performance.now() + SHORTEST_LOOK_MS), limit);
    const outcome = await once(caller, call, { ...options, deadline });
    if (outcome.status === "pass" || outcome.final) return outcome;
    // A look that the end of the time cut short says less than the one before it.
    told = outcome.unmet[0] === "timeout" && told ? told : outcome;
    const left = end - performance.now();
    if (left <= 0) return { ...told, reason: `still after ${inSeconds(within * 1000)}: ${told.reason}` };
    await sleep(Math.min(pause, left), undefined, { signal: caller.context.signal });
  }
}

async function once(caller: Caller, call: Call, options: CallOptions): Promise<Outcome> {
  const { context } = caller;
  const kind = kindOf(call.invoke);
  const runner = await runnerOf(kind.key);
  const ownMs = (call.timeout ?? kind.defaultTimeoutSeconds) * 1000;
  const leftMs = (options.deadline ?? Number.POSITIVE_INFINITY) - performance.now();
  const timeoutMs = Math.max(1, Math.ceil(Math.min(ownMs, leftMs)));
  const values = options.values ?? new StepValues(context.scope);
  // An object that begins with a spread and then gains keys is slow to make and to read.
  const active: ActiveCall = { caller, call, timeoutMs, needles: [], ...options, values };
  try {
    const asked = [...listOf(call.expect?.contains), ...listOf(call.also?.contains)];
    active.needles = asked.map((needle) => renderText(needle, values.scope));
    const reply = await runner.run(call.invoke, active);
    if (call.secret) hideReply(context.redactor, reply);
    return judged(reply, judge(reply, active), active);
  } catch (error) {
    context.signal.throwIfAborted();
    return outcomeOfError(error, active);
  }
}
