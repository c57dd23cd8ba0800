import type { LoadedManifest } from "../manifest/loaded.js";
import { isFailure } from "../result/status.js";
import { type FinishedRun, finish } from "./finish.js";
import { keep } from "./leave-up.js";
import { saveLogs } from "./logs.js";
import type { AttemptOptions } from "./options.js";
import { needsStack, selectActions } from "./selection.js";
import { start } from "./start.js";
import { releaseQuietly, teardown } from "./teardown.js";
import { checkHostCommands, notReached, test } from "./test.js";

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
  const failed = phases.list(unrun).some(({ status }) => isFailure(status));
  if (!withStack) await releaseQuietly(session);
  else if (options.keep && failed && session.stack !== undefined && !context.signal.aborted) {
    await saveLogs(context, session.stack).catch(() => {});
    await keep(session);
  } else await teardown(session);
  return finish(session, { provenance, actions, unrun });
}
