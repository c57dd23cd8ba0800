import { type ManifestPath } from "../errors.js";
import type { Step } from "../manifest/schema/actions.js";
import type { Caller } from "./caller.js";
import type { StepValues } from "./values.js";
/** Runs a phase's steps in order. Throws a `Failure` at the first that fails and is not optional. */
export declare function runSteps(caller: Caller, steps: Step[], at: ManifestPath): Promise<void>;
/** Runs `test.before` or `test.after`. The replies of named calls go into `shared`. */
export declare function runHooks(caller: Caller, when: "before" | "after", shared: StepValues): Promise<void>;
