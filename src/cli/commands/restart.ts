import { duration } from "../../report/style.js";
import { loadOrInfer } from "../../run/infer.js";
import { updateKept } from "../../run/kept/commands.js";
import { type Command, printJson } from "../command.js";
import { EXIT, exitCodeOf } from "../exit.js";
import { currentManifest, type KeptFlags, keptRun } from "../kept.js";
import { present, running } from "../running.js";

export const command: Command<KeptFlags> = async (services, flags) => {
  const ledger = await keptRun(flags);
  const loaded = currentManifest(ledger, flags.manifest, loadOrInfer);
  const run = await running(flags, (options) => updateKept(ledger, loaded, options, { restart: services }));
  const { result, restarted, relaunched } = run;
  if (result.verdict !== "pass") {
    present(run, flags, loaded);
    return exitCodeOf(result);
  }
  const { slot, totalDurationMs: durationMs } = result;
  const done = relaunched ? "Relaunched the stack" : `Restarted ${restarted.join(", ") || "nothing"}`;
  if (flags.json) printJson({ slot, restarted, relaunched, durationMs });
  else console.log(`${done} in ${duration(durationMs)}.`);
  return EXIT.pass;
};
