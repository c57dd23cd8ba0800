import { existsSync } from "node:fs";
import { UsageError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { holdsScratch, Ledger, type OwnedResources, unfinishedResetPath } from "../ownership/record.js";
import { findRuns, hasLostRecord, localRecords, reachPlatforms, runState } from "../ownership/sweep.js";
import { withConnections } from "../platforms/connections.js";
import { type FinishedRun, finish } from "./finish.js";
import { requireLaunchSecrets } from "./known-secrets.js";
import type { AttemptOptions } from "./options.js";
import { checkSlot } from "./paths.js";
import { readyAgain, teardown, test } from "./phases/index.js";
import { provisioner, steps } from "./phases/teardown.js";
import { checkHostCommands, notReached } from "./phases/test.js";
import { readProvenance } from "./provenance.js";
import { selectActions } from "./selection.js";
import { Session } from "./session.js";
import { bringUpToDate, noteTestsEnded, scanSources } from "./stale.js";

/** A kept stack whose record is gone. It can only be removed. */
export class LostRecordError extends UsageError {
  constructor(readonly run: OwnedResources) {
    super(
      `the stack in slot ${run.place.slot} has lost its files in ${run.place.scratch}, as after a reboot: run \`testenv down\`, then \`testenv up\``,
    );
  }
}

/** The stack that is kept in this slot, or else the manifest's only one. */
export async function findKeptRun(wanted: { slot: string } | { manifest: string }): Promise<Ledger> {
  if ("slot" in wanted) checkSlot(wanted.slot);
  const isWanted = ({ kept, place }: OwnedResources): boolean =>
    kept && ("slot" in wanted ? place.slot === wanted.slot : place.manifest === wanted.manifest);
  let runs: OwnedResources[] = localRecords().filter(isWanted);
  if (runs.length === 0) {
    // Its markers tell of one that was started with another TMPDIR, or whose record is gone.
    const marked = await withConnections(process.env, async (connections) =>
      findRuns((await reachPlatforms(connections)).platforms, connections),
    );
    runs = marked.filter((run) => isWanted(run) && (holdsScratch(run) || hasLostRecord(run)));
  }
  const [only, second] = runs;
  if (only === undefined) {
    const missing = "slot" in wanted ? `is kept in the slot ${wanted.slot}` : "of this manifest is up";
    throw new UsageError(`no stack ${missing}: start one with \`testenv up\``);
  }
  if (second !== undefined) {
    const slots = runs.map(({ place }) => `--slot ${place.slot}`).join(" or ");
    throw new UsageError(`several stacks of this manifest are up: choose one with ${slots}`);
  }
  const ledger = Ledger.open(only.place.scratch);
  if (ledger === undefined) throw new LostRecordError(only);
  return ledger;
}

/** Runs actions against a kept stack. They come from the manifest as it is now. */
export async function testKept(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions): Promise<FinishedRun> {
  if (runState(ledger.record) === "expired") {
    throw new UsageError(
      `the stack in slot ${ledger.record.place.slot} has expired: run \`testenv down\`, then \`testenv up\``,
    );
  }
  const selected = selectActions(loaded.manifest, options);
  const provenance = readProvenance(loaded);
  const session = Session.attach(ledger, options, loaded);
  let restarted: boolean;
  try {
    requireLaunchSecrets(session.context);
    session.announce();
    const [scanned] = await Promise.all([
      scanSources(session.context),
      session.attachStack().then(() => session.stack?.watchCrashes?.({ justReady: false })),
    ]);
    // No test may run on what a reset that failed, or was interrupted, has left.
    if (existsSync(unfinishedResetPath(ledger.record.place.scratch)))
      await (await import("./reset.js")).resetStack(session);
    restarted = await bringUpToDate(session, scanned);
  } catch (error) {
    await session.close();
    throw error;
  }
  const beganMs = Date.now();
  const isReady = !restarted || (await readyAgain(session));
  const actions = isReady ? await test(session, selected) : notReached(session, selected, "the stack is not ready");
  noteTestsEnded(session.context, beganMs);
  await checkHostCommands(session);
  return finish(session, { provenance: await provenance, actions, unrun: "the stack is kept" });
}

/** The teardown phase of a run that another process started. */
export async function tearDownKept(ledger: Ledger, options: AttemptOptions): Promise<FinishedRun> {
  const session = Session.attach(ledger, options);
  const provenance = readProvenance(session.context.loaded);
  session.announce();
  session.guardTeardown();
  // A stack that is half gone must still be removed. Teardown says so if the engine cannot be reached.
  await session.attachStack().catch(() => {});
  await teardown(session);
  return finish(session, { provenance: await provenance, unrun: "the stack was up already", file: "teardown.json" });
}

/** The manifest's own teardown commands, for a run whose owner is gone. Nobody is there to hear of a failure. */
export async function tearDownOrphan(ledger: Ledger): Promise<void> {
  const session = Session.attach(ledger, {});
  for (const part of [steps, provisioner]) await part(session).catch(() => {});
  await session.close();
}
