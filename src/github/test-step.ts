import { EXIT } from "../cli/exit.js";
import { interruptSignal } from "../host/interrupt.js";
import { checkManifest } from "../manifest/load.js";
import { Uploader } from "./artifacts/upload.js";
import { readCheckout, refuseUnsafeRun } from "./checkout.js";
import { judgeStored, runTests } from "./execute.js";
import type { Inputs } from "./inputs.js";
import { setOutputs } from "./outputs.js";
import { publish } from "./publish.js";
import type { Step } from "./step.js";
import { readTrigger } from "./trigger.js";
import { problemAnnotations, reportProblems } from "./validate.js";

/** The commands `gate` and `run`. Resolves to the exit code. */
export async function testStep(inputs: Inputs): Promise<number> {
  if (inputs.results.length > 0) {
    const step = await prepare(inputs, process.cwd());
    return publish(step, await judgeStored(step), []);
  }
  const { loaded, errors, warnings } = checkManifest(inputs.manifest);
  if (!loaded) {
    reportProblems(errors, warnings);
    setOutputs({ verdict: "error", decision: inputs.command === "gate" ? "error" : "" });
    return EXIT.usage;
  }
  const step = await prepare(inputs, loaded.src);
  refuseUnsafeRun(step.trigger, step.checkout);
  const cache = inputs.cache ? new (await import("./cache/index.js")).ActionsCache(step) : undefined;
  try {
    return await publish(step, await runTests(step, loaded, cache), problemAnnotations("warning", warnings));
  } finally {
    await cache?.close();
  }
}

async function prepare(inputs: Inputs, cwd: string): Promise<Step> {
  const signal = interruptSignal();
  const trigger = readTrigger();
  const checkout = await readCheckout(cwd, trigger);
  const { apiUrl, owner, repo } = trigger;
  const access = { apiUrl, owner, repo, token: inputs.token, signal };
  return { inputs, trigger, checkout, access, signal, uploader: new Uploader(inputs.retentionDays) };
}
