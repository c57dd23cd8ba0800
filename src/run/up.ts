import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunRecord } from "../ownership/record.js";
import { type FinishedRun, finish } from "./finish.js";
import { keep } from "./leave-up.js";
import type { AttemptOptions } from "./options.js";
import { start } from "./start.js";
import { teardown } from "./teardown.js";

/** Setup to connection, and the stack stays. One that does not get that far is torn down. */
export async function up(
  loaded: LoadedManifest,
  options: AttemptOptions,
): Promise<FinishedRun & { record: RunRecord }> {
  const { session, provenance, ready } = await start(loaded, options, { withStack: true });
  await (ready && !options.signal?.aborted ? keep(session) : teardown(session));
  const unrun = ready ? "up does not test" : "an earlier phase did not pass";
  return { ...(await finish(session, { provenance, unrun })), record: session.context.ledger.record };
}
