import { UsageError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { holdsScratch, Ledger, type OwnedResources } from "../ownership/record.js";
import { findRuns, hasLostRecord, localRecords, reachPlatforms, runState } from "../ownership/sweep.js";
import { withConnections } from "../platforms/connections.js";
import { type FinishedRun, finish } from "./finish.js";
import type { AttemptOptions } from "./options.js";
import { checkSlot } from "./paths.js";
import { teardown } from "./phases/index.js";
import { provisioner, steps } from "./phases/teardown.js";
import { readProvenance } from "./provenance.js";
import { Session } from "./session.js";

export class NoStackError extends UsageError {}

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
    throw new NoStackError(`no stack ${missing}: start one with \`testenv up\``);
  }
  if (second !== undefined) throw severalStacks(runs);
  const ledger = Ledger.open(only.place.scratch);
  if (ledger === undefined) throw new LostRecordError(only);
  return ledger;
}

/** The kept stack that a second `up` takes over: the one in that slot, or else the manifest's only one. */
export function reusableRun({ file, src }: LoadedManifest, slot: string | undefined): Ledger | undefined {
  const runs = localRecords().filter(
    (run) =>
      runState(run) === "kept" &&
      run.place.manifest === file &&
      run.place.src === src &&
      (slot ?? run.place.slot) === run.place.slot,
  );
  if (runs.length > 1) throw severalStacks(runs);
  return runs[0] && Ledger.open(runs[0].place.scratch);
}

function severalStacks(runs: OwnedResources[]): UsageError {
  const slots = runs.map(({ place }) => `--slot ${place.slot}`).join(" or ");
  return new UsageError(`several stacks of this manifest are up: choose one with ${slots}`);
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
