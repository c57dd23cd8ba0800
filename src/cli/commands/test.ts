import { loadManifest } from "../../manifest/load.js";
import { loadOrInfer } from "../../run/infer.js";
import { testKept } from "../../run/kept/commands.js";
import type { Command, RunFlags } from "../command.js";
import { exitCodeOf } from "../exit.js";
import { currentManifest, keptRun } from "../kept.js";
import { present, running } from "../running.js";

export const command: Command<RunFlags> = async ([manifest], flags) => {
  const load = flags.command ? loadOrInfer : loadManifest;
  if (flags.watch) return (await import("../watch.js")).watchTests(manifest, flags, load);
  const ledger = await keptRun({ slot: flags.slot, manifest });
  const loaded = currentManifest(ledger, manifest, load);
  const run = await running(flags, (options) => testKept(ledger, loaded, options));
  present(run, flags, loaded);
  return exitCodeOf(run.result);
};
