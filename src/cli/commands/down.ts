import { tearDownKept } from "../../run/attach.js";
import type { Command, RunFlags } from "../command.js";
import { exitCodeOf } from "../exit.js";
import { keptRun } from "../kept.js";
import { present, running } from "../running.js";

export const command: Command<RunFlags> = async ([manifest], flags) => {
  const ledger = keptRun({ slot: flags.slot, manifest });
  const run = await running(flags, (options) => tearDownKept(ledger, options));
  present(run, flags);
  return exitCodeOf(run.result);
};
