import { poll } from "../host/poll.js";
import { renderText } from "../manifest/template.js";
import type { ActiveCall, Call, CallOptions } from "./call.js";
import type { Caller } from "./caller.js";
import { inSeconds } from "./deadline.js";
import { judge, needlesOf, prepareJudge } from "./expect/judge.js";
import { hideReply } from "./hide.js";
import { kindOf } from "./kinds/declarations.js";
import { runnerOf } from "./kinds/runners.js";
import { judged, type Outcome, outcomeOfError } from "./outcome.js";
import { StepValues } from "./values.js";

const WITHIN_PAUSE_MS = { first: 25, longest: 500 };
/** The last try of a `within` gets this long, even when the time is nearly up. */
const SHORTEST_TRY_MS = 1000;

/** Makes one call and judges it, again and again under `expect.within`. Rejects only when the run is interrupted. */
export async function attempt(caller: Caller, call: Call, options: CallOptions = {}): Promise<Outcome> {
  const within = call.expect?.within ?? call.also?.within;
  if (within === undefined) return once(caller, call, options);
  const limit = options.deadline ?? Number.POSITIVE_INFINITY;
  const end = Math.min(performance.now() + within * 1000, limit);
  const pauseMs = (_: number, pauses: number): number =>
    Math.min(WITHIN_PAUSE_MS.first * 2 ** pauses, WITHIN_PAUSE_MS.longest);
  let last: Outcome = { status: "error", unmet: [] };
  for await (const _ of poll({ pauseMs, timeoutMs: end - performance.now(), signal: caller.context.signal })) {
    const deadline = Math.min(Math.max(end, performance.now() + SHORTEST_TRY_MS), limit);
    const outcome = await once(caller, call, { ...options, deadline });
    if (outcome.status === "pass" || outcome.final) return outcome;
    // The last try is often cut short by the deadline. The failure before it says more than that timeout.
    if (outcome.unmet[0] !== "timeout" || last.unmet.length === 0) last = outcome;
  }
  return { ...last, reason: `still after ${inSeconds(within * 1000)}: ${last.reason}` };
}

async function once(caller: Caller, call: Call, options: CallOptions): Promise<Outcome> {
  const { context } = caller;
  const kind = kindOf(call.invoke);
  const runner = await runnerOf(kind.key);
  await prepareJudge(call);
  const ownMs = (call.timeout ?? kind.defaultTimeoutSeconds) * 1000;
  const leftMs = (options.deadline ?? Number.POSITIVE_INFINITY) - performance.now();
  const timeoutMs = Math.max(1, Math.ceil(Math.min(ownMs, leftMs)));
  const values = options.values ?? new StepValues(context.scope);
  // The fixed keys come first: V8 is slow with an object that starts with a spread and then gains keys.
  const active: ActiveCall = { caller, call, timeoutMs, needles: [], ...options, values };
  try {
    active.needles = needlesOf(call).map((needle) => renderText(needle, values.scope));
    const reply = await runner.run(call.invoke, active);
    if (call.secret) hideReply(caller, reply);
    return judged(reply, judge(reply, active), active);
  } catch (error) {
    context.signal.throwIfAborted();
    return outcomeOfError(error, active);
  }
}
