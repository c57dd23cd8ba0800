import { groupsOf } from "../actions/queue.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunRecord } from "../ownership/record.js";
import { type FinishedRun, finish } from "./finish.js";
import { leaveUp, tearDownOrKeep } from "./leave-up.js";
import type { AttemptOptions } from "./options.js";
import { teardown, test } from "./phases/index.js";
import { checkHostCommands, notReached } from "./phases/test.js";
import { needsStack, selectActions } from "./selection.js";
import { start } from "./start.js";

export type { FinishedRun };

/** One pass through the six phases. Throws only `UsageError`, and then nothing ran. */
export async function runOnce(loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun> {
  const selected = selectActions(loaded, options);
  const withStack = needsStack(selected);
  const groups = groupsOf(loaded.manifest, selected);
  // The first group finds the stack fresh.
  const mayNeedOne = groups.length > 1 || options.keep === true || selected.some(({ rerun }) => rerun !== undefined);
  const resets = mayNeedOne && groups.some((group) => group.resets);
  const workers = resets ? await import("./workers.js") : undefined;
  const stacks = workers?.stackCount(loaded, options, selected) ?? 1;
  if (workers && stacks > 1) return workers.runOnStacks(loaded, { ...options, resets }, selected, stacks);
  const { session, provenance, ready } = await start(loaded, { ...options, resets }, { withStack });
  const unrun = withStack ? "an earlier phase did not pass" : "no selected action needs the stack";
  if (selected.length === 0) session.phases.skip("test", "this shard has no actions");
  const actions = ready && selected.length > 0 ? await test(session, selected) : notReached(session, selected, unrun);

  if (!withStack) await checkHostCommands(session);
  await (withStack ? tearDownOrKeep(session) : session.release());
  return finish(session, { provenance, actions, unrun });
}

/** Setup to connection, and the stack stays. One that does not get that far is torn down. */
export async function up(
  loaded: LoadedManifest,
  options: AttemptOptions,
): Promise<FinishedRun & { record: RunRecord }> {
  const { session, provenance, ready } = await start(loaded, { ...options, mayReset: true }, { withStack: true });
  await (ready && !options.signal?.aborted ? leaveUp(session) : teardown(session));
  const unrun = ready ? "up does not test" : "an earlier phase did not pass";
  return { ...(await finish(session, { provenance, unrun })), record: session.context.ledger.record };
}
