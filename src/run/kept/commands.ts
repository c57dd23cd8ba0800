import type { LoadedManifest } from "../../manifest/loaded.js";
import type { Ledger, RunRecord } from "../../ownership/record.js";
import { type FinishedRun, finish } from "../finish.js";
import { keepSecrets } from "../known-secrets.js";
import type { AttemptOptions } from "../options.js";
import { test } from "../phases/index.js";
import { checkHostCommands, notReached } from "../phases/test.js";
import { readProvenance } from "../provenance.js";
import { selectActions } from "../selection.js";
import { writeNote } from "./snapshot.js";
import { attachCurrent, type Current, type Wishes } from "./update.js";

/** Runs actions against a kept stack. Both come from the files as they are now. */
export async function testKept(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun> {
  const selected = selectActions(loaded, options);
  const provenance = readProvenance(loaded);
  const beganMs = Date.now();
  const { session } = await attachCurrent(ledger, loaded, options);
  const actions = session.phases.failed
    ? notReached(session, selected, "the stack is not ready")
    : await test(session, selected);
  if (session.context.redactor.hidden.size > 0) keepSecrets(session.context, options.env ?? process.env);
  writeNote(session.context.place, "period", [beganMs, Date.now()]);
  await checkHostCommands(session);
  return finish(session, { provenance: await provenance, actions, unrun: "the stack is kept" });
}

/** Brings a kept stack up to date, and runs no test. */
export async function updateKept(
  ledger: Ledger,
  loaded: LoadedManifest,
  options: AttemptOptions,
  wishes: Wishes,
): Promise<FinishedRun & Omit<Current, "session"> & { record: RunRecord }> {
  const provenance = readProvenance(loaded);
  const { session, ...done } = await attachCurrent(ledger, loaded, options, wishes);
  if (wishes.revive && !options.signal?.aborted) await (await import("../leave-up.js")).renewLease(session);
  const run = await finish(session, { provenance: await provenance, unrun: "the stack is kept", file: "update.json" });
  return { ...run, ...done, record: session.context.ledger.record };
}
