import { interruptSignal } from "../../host/interrupt.js";
import { duration } from "../../report/style.js";
import { describeRestarts, resetStack } from "../../run/reset.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { type KeptFlags, withKeptStack } from "../kept.js";

export const command: Command<KeptFlags> = ([manifest], { slot, json }) =>
  withKeptStack({ slot, manifest }, interruptSignal(), async (_stack, { place, redactor }, session) => {
    const { restarted, durationMs } = redactor.value(await resetStack(session));
    if (json) printJson({ slot: place.slot, restarted, durationMs });
    else console.log(`Reset ${place.slot} in ${duration(durationMs)}: ${describeRestarts(restarted)}.`);
    return EXIT.pass;
  });
