import { EXIT } from "../cli/exit.js";
import { messageOf, UsageError } from "../errors.js";
import { annotate } from "./annotations.js";
import { readInputs } from "./inputs.js";
import { setOutputs } from "./outputs.js";
import { beginMainStep, isPostStep, postStep } from "./post.js";

/** The runner starts the same file for the main step and the post step. */
export async function main(): Promise<void> {
  try {
    process.exitCode = isPostStep() ? await postStep() : await mainStep();
  } catch (error) {
    annotate([{ level: "error", title: "testenv", message: messageOf(error) }]);
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.error;
  }
}

async function mainStep(): Promise<number> {
  beginMainStep();
  // A later step that reads the outputs must not take a step that stopped early for a pass.
  const unfinished = { verdict: "error", decision: "" };
  try {
    const inputs = readInputs();
    if (inputs.command === "validate") return await (await import("./validate.js")).validateStep(inputs);
    if (inputs.command === "gate") unfinished.decision = "error";
    return await (await import("./test-step.js")).testStep(inputs);
  } catch (error) {
    setOutputs(unfinished);
    throw error;
  }
}
