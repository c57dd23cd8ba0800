import { resolve } from "node:path";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { RunRecord } from "../../ownership/record.js";
import { reusableRun } from "../../run/attach.js";
import type { FinishedRun } from "../../run/finish.js";
import { loadOrInfer } from "../../run/infer.js";
import { up } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { type Command, printJson, type RunFlags } from "../command.js";
import { EXIT, exitCodeOf } from "../exit.js";
import { describeKept, summaryOf } from "../kept.js";
import { present, running } from "../running.js";

export const command: Command<RunFlags> = async ([manifest], flags) => {
  const loaded = loadOrInfer(manifest, { src: flags.src });
  const { record, ...run } = await running(flags, (options) => upOrUpdate(loaded, options));
  if (!record.kept || run.result.verdict !== "pass") {
    present(run, flags, loaded);
    return exitCodeOf(run.result);
  }
  if (flags.json) printJson(summaryOf(record));
  else process.stdout.write(describeKept(record, loaded));
  return EXIT.pass;
};

async function upOrUpdate(
  loaded: LoadedManifest,
  options: AttemptOptions,
): Promise<FinishedRun & { record: RunRecord }> {
  const ledger = reusableRun(loaded, options.slot);
  if (ledger === undefined) return up(loaded, options);
  const { place } = ledger.record;
  const { profile = place.profile, workdir = place.workdir, params = {}, fresh } = options;
  const differs =
    profile !== place.profile ||
    resolve(workdir) !== place.workdir ||
    Object.entries(params).some(([name, value]) => place.params[name] !== value);
  const relaunch = fresh ? "--fresh asks for it" : differs ? "it was launched with other flags" : undefined;
  return (await import("../../run/kept/commands.js")).updateKept(ledger, loaded, options, { revive: true, relaunch });
}
