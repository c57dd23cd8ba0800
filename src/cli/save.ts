import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, UsageError } from "../errors.js";

/** Writes the file of `--output`, unless it is one of the results that it was made from. */
export function saveReport(output: string, text: string, inputs: string[]): void {
  if (existsSync(output) && inputs.some((input) => realpathSync(output) === realpathSync(input))) {
    throw new UsageError("--output names the result itself, which would be lost: choose another file");
  }
  try {
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, text);
  } catch (error) {
    throw new UsageError(`cannot write ${output}: ${messageOf(error)}`);
  }
}
