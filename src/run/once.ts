import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunRecord } from "../ownership/record.js";
import { type FinishedRun, finish } from "./finish.js";
import { leaveUp } from "./leave-up.js";
import { saveLogs } from "./logs.js";
import type { AttemptOptions } from "./options.js";
import { teardown, test } from "./phases/index.js";
import { checkHostCommands, notReached } from "./phases/test.js";
import { needsStack, selectActions } from "./selection.js";
import { start } from "./start.js";

export type { FinishedRun };

/** One pass through the six phases. Throws only `UsageError`, and then nothing ran. */
export async function runOnce(loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun> {
  const selected = selectActions(loaded.manifest, options);
  const withStack = needsStack(selected);
  const { session, provenance, ready } = await start(loaded, options, { withStack });
  const { phases, context } = session;
  const unrun = withStack ? "an earlier phase did not pass" : "no selected action needs the stack";
  if (selected.length === 0) phases.skip("test", "this shard has no actions");
  const actions = ready && selected.length > 0 ? await test(session, selected) : notReached(session, selected, unrun);

  if (!withStack) await checkHostCommands(session);
  if (!withStack) await session.release();
  else if (options.keep && phases.failed && session.stack !== undefined && !context.signal.aborted) {
    await saveLogs(context, session.stack).catch(() => {});
    await leaveUp(session);
  } else await teardown(session);
  return finish(session, { provenance, actions, unrun });
}

/** Setup to connection, and the stack stays. One that does not get that far is torn down. */
export async function up(
  loaded: LoadedManifest,
  options: AttemptOptions,
): Promise<FinishedRun & { record: RunRecord }> {
  const { session, provenance, ready } = await start(loaded, options, { withStack: true });
  await (ready && !options.signal?.aborted ? leaveUp(session) : teardown(session));
  const unrun = ready ? "up does not test" : "an earlier phase did not pass";
  return { ...(await finish(session, { provenance, unrun })), record: session.context.ledger.record };
}
