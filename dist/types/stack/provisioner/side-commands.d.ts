import type { Refusal } from "../../isolation/rule.js";
import type { PhaseName } from "../../result/schema.js";
import type { RunContext } from "../context.js";
/**
 * Judges the plain Compose commands that are not a provisioner's. They get the run's project name and so look
 * isolated, but `down -v` or `run` still reaches a volume with a fixed name.
 */
export declare function judgeSideCommands(context: RunContext, phases: PhaseName[]): Promise<Refusal[]>;
