import { existsSync } from "node:fs";
import { loadManifest } from "../../manifest/load.js";
import { testKept } from "../../run/attach.js";
import { loadOrInfer } from "../../run/infer.js";
import type { Command, RunFlags } from "../command.js";
import { exitCodeOf } from "../exit.js";
import { keptRun } from "../kept.js";
import { present, running } from "../running.js";

export const command: Command<RunFlags> = async ([manifest], flags) => {
  const ledger = await keptRun({ slot: flags.slot, manifest });
  const { place } = ledger.record;
  const load = flags.command ? loadOrInfer : loadManifest;
  const loaded = load(manifest ?? (existsSync(place.manifest) ? place.manifest : place.src), { src: place.src });
  const run = await running(flags, (options) => testKept(ledger, loaded, options));
  present(run, flags, loaded);
  return exitCodeOf(run.result);
};
