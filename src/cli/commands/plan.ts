import { interruptSignal } from "../../host/interrupt.js";
import { planReport } from "../../report/plan.js";
import { loadOrInfer } from "../../run/infer.js";
import { showPlan } from "../../run/plan.js";
import { type Command, type PlaceFlags, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { wantsColor } from "../progress.js";

export const command: Command<PlaceFlags> = async ([manifest], { json, src, profile, slot, workdir, param }) => {
  const loaded = loadOrInfer(manifest, { src });
  const plan = await showPlan(loaded, { profile, slot, workdir, params: param, signal: interruptSignal() });
  if (json) printJson(plan);
  else process.stdout.write(planReport(plan, loaded, { color: wantsColor(process.stdout) }));
  return plan.refusals.length > 0 ? EXIT.fail : EXIT.pass;
};
