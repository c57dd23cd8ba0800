import { type ManifestPath } from "../manifest/problem.js";
import type { NamedCall, Step } from "../manifest/schema/actions.js";
import type { Caller } from "./caller.js";
import type { Memory } from "./memory.js";
import { type Outcome } from "./outcome.js";
/** Runs a phase's steps in order. Throws a `Failure` at the first that fails and is not optional. */
export declare function runSteps(caller: Caller, steps: Step[], at: ManifestPath): Promise<void>;
/** A step, or a named call of `test.before` or `test.after`. Throws unless it passes, is skipped or is optional. */
export declare function runStep(caller: Caller, step: Step | NamedCall, at: ManifestPath, memory?: Memory): Promise<Outcome>;
export declare function labelOf(step: Step | NamedCall): string;
