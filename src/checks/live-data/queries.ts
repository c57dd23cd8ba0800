import { attempt } from "../../actions/attempt.js";
import { countOf } from "../../actions/expect/compare.js";
import { describeCall } from "../../actions/kinds/declarations.js";
import type { Outcome } from "../../actions/outcome.js";
import { throwIfNoLiveStack } from "../../actions/targets.js";
import type { Exit } from "../../host/programs.js";
import type { CallInvoke } from "../../manifest/schema/actions.js";
import type { ExecRequest } from "../../providers/provider.js";
import type { Finding } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
import { couldNotTell, fail, pass, skip } from "../finding.js";

/** Asks the live stack one of `live.queries`, which must count zero. */
export async function askQuery(invoke: CallInvoke, check: CheckContext): Promise<Finding> {
  const exec = (service: string, request: ExecRequest): Promise<Exit> => execInLive(service, request, check);
  const outcome = await attempt(check.caller, { invoke }, { live: true, exec });
  const query = `query \`${describeCall(invoke)}\``;
  if (outcome.status === "skip") return skip(`${query} was not made: ${outcome.reason}`);
  const count = countIn(outcome);
  if (count !== undefined) return count === 0 ? pass(`${query} counts 0`) : fail(`${query} counts ${count}`);
  return couldNotTell(`${query} gave no count: ${outcome.reason ?? "its answer is no number, array, count or total"}`);
}

function countIn({ status, reply }: Outcome): number | undefined {
  if (!reply?.exit) return status === "pass" ? countOf(reply?.value) : undefined;
  // No output is no rows. `grep -c` prints its 0 and exits with 1.
  if (status === "pass") return reply.value === "" ? 0 : countOf(reply.value);
  return reply.exit.exitCode === 1 && reply.value === 0 && reply.exit.stderr.text === "" ? 0 : undefined;
}

async function execInLive(service: string, request: ExecRequest, { caller, context }: CheckContext): Promise<Exit> {
  await throwIfNoLiveStack(caller);
  const timeout = request.timeoutMs === undefined ? [] : [AbortSignal.timeout(request.timeoutMs)];
  const signal = AbortSignal.any([context.signal, ...timeout]);
  const running = (await caller.stacks.live()).exec(service, { ...request, signal });
  if (!running) throw new Error(`the live stack has no running service "${service}"`);
  return running;
}
