import { runWithRetries } from "../../gate/pipeline/run.js";
import { loadManifest } from "../../manifest/load.js";
import { Ledger, scratchPath } from "../../ownership/record.js";
import type { Command, RunFlags } from "../command.js";
import { exitCodeOf } from "../exit.js";
import { describeKept } from "../kept.js";
import { present, reportStream, running } from "../running.js";

export const command: Command<RunFlags> = async ([manifest], flags) => {
  const load = flags.command ? (await import("../../run/infer.js")).loadOrInfer : loadManifest;
  const loaded = load(manifest, { src: flags.src });
  const run = await running(flags, (options) => runWithRetries(loaded, { ...options, retries: flags.retries }));
  present(run, flags, loaded);
  const record = flags.keep ? Ledger.open(scratchPath(run.result.slot ?? ""))?.record : undefined;
  if (record?.kept) reportStream(flags).write(describeKept(record, loaded));
  return exitCodeOf(run.result);
};
