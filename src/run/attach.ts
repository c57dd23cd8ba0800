import { UsageError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { Ledger, scratchPath } from "../ownership/record.js";
import { localRecords, runState } from "../ownership/sweep.js";
import { type FinishedRun, finish } from "./finish.js";
import { requireLaunchSecrets } from "./known-secrets.js";
import type { AttemptOptions } from "./options.js";
import { checkSlot } from "./paths.js";
import { teardown, test } from "./phases/index.js";
import { provisioner, steps } from "./phases/teardown.js";
import { checkHostCommands } from "./phases/test.js";
import { readProvenance } from "./provenance.js";
import { selectActions } from "./selection.js";
import { Session } from "./session.js";

/** The stack that is kept in this slot, or else the manifest's only one. */
export function findKeptRun(wanted: { slot: string } | { manifest: string }): Ledger {
  if ("slot" in wanted) {
    const ledger = Ledger.open(scratchPath(checkSlot(wanted.slot)));
    if (ledger?.record.kept) return ledger;
    throw new UsageError(`no stack is kept in the slot ${wanted.slot}: start one with \`testenv up\``);
  }
  const records = localRecords().filter((record) => record.kept && record.place.manifest === wanted.manifest);
  const [only, second] = records;
  if (only === undefined) throw new UsageError("no stack of this manifest is up: start one with `testenv up`");
  if (second === undefined) return new Ledger(only);
  throw new UsageError(
    `several stacks of this manifest are up: choose one with --slot ${records.map(({ place }) => place.slot).join(" or --slot ")}`,
  );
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
  try {
    requireLaunchSecrets(session.context);
    session.announce();
    await session.attachStack();
    await session.stack?.refresh();
  } catch (error) {
    await session.close();
    throw error;
  }
  const actions = await test(session, selected);
  await checkHostCommands(session);
  return finish(session, { provenance: await provenance, actions, unrun: "the stack is kept" });
}

/** The teardown phase of a run that another process started. */
export async function tearDownKept(ledger: Ledger, options: AttemptOptions): Promise<FinishedRun> {
  const session = Session.attach(ledger, options);
  const provenance = readProvenance(session.context.loaded);
  session.announce();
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
