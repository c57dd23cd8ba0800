import type { ManifestPath } from "../manifest/problem.js";
import type { Step } from "../manifest/schema/actions.js";
import type { Caller } from "./caller.js";

/** Runs a phase's steps in order. Throws a `Failure` at the first that fails and is not optional. */
export async function runSteps(_caller: Caller, _steps: Step[], _at: ManifestPath): Promise<void> {
  throw new Error("SEAM");
}
