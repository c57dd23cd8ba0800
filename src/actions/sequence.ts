import type { Action } from "../manifest/schema/actions.js";
import { attempt } from "./attempt.js";
import type { Call, CallOptions } from "./call.js";
import type { Caller } from "./caller.js";
import { hideTaken } from "./hide.js";
import type { Outcome } from "./outcome.js";
import type { Reply } from "./reply.js";
import type { StepValues } from "./values.js";

/** How the calls of one action went. */
export interface ActionRun {
  /** The outcome of the last call made. */
  outcome: Outcome;
  /** In a sequence, the name of that call. */
  step?: string;
  secret?: boolean;
  /** In a sequence, every reply so far. */
  trail?: { name: string; reply: Reply; secret?: boolean }[];
}

/** Makes an action's call, or the calls of its sequence up to the first that does not pass. */
export async function perform(
  caller: Caller,
  action: Action,
  options: CallOptions & { values: StepValues },
): Promise<ActionRun> {
  const { invoke } = action;
  if (!("sequence" in invoke)) {
    return { outcome: await attempt(caller, { ...action, invoke }, options), secret: action.secret };
  }
  const deadline = action.timeout && performance.now() + action.timeout * 1000;
  const trail: ActionRun["trail"] = [];
  let performed: ActionRun = { outcome: { status: "pass", unmet: [] } };
  for (const [index, step] of invoke.sequence.entries()) {
    const { name } = step;
    const secret = step.secret ?? action.secret;
    const call: Call = {
      ...step,
      secret,
      connection: step.connection ?? action.connection,
      timeout: step.timeout ?? action.timeout,
      // The action's own `expect` is about the last reply.
      also: index === invoke.sequence.length - 1 ? action.expect : undefined,
    };
    const outcome = await attempt(caller, call, { ...options, deadline });
    performed = { outcome, step: name, secret, trail };
    if (outcome.reply) {
      trail.push({ name, reply: outcome.reply, secret });
      options.values.remember(name, outcome.reply);
      if (secret) hideTaken(caller, name, options.values.scope, action);
    }
    if (outcome.status !== "pass") break;
  }
  return performed;
}
