import type { OwnedResources } from "../../ownership/record.js";
import { releaseAfresh } from "../../ownership/release.js";
import { LostRecordError, tearDownKept } from "../../run/attach.js";
import { type Command, printJson, type RunFlags } from "../command.js";
import { EXIT, exitCodeOf } from "../exit.js";
import { keptRun } from "../kept.js";
import { present, running } from "../running.js";

export const command: Command<RunFlags> = async ([manifest], flags) => {
  const ledger = await keptRun({ slot: flags.slot, manifest }).catch((error: unknown) =>
    error instanceof LostRecordError ? error : Promise.reject(error),
  );
  if (ledger instanceof LostRecordError) return removeLost(ledger.run, flags);
  const run = await running(flags, (options) => tearDownKept(ledger, options));
  present(run, flags);
  return exitCodeOf(run.result);
};

/** Without the record there is no manifest to tear down by, and nothing to check the live stack against. */
async function removeLost(run: OwnedResources, { json }: RunFlags): Promise<number> {
  const { slot, scratch } = run.place;
  const remaining = await releaseAfresh(run);
  if (remaining.length > 0) throw new Error(`could not remove ${remaining.join("; ")}`);
  if (json) printJson({ slot, removed: true });
  else console.log(`Removed the stack in slot ${slot}. ${scratch} was gone, so no teardown step or check ran.`);
  return EXIT.pass;
}
