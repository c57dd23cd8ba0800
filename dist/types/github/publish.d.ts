import { type Annotation } from "./annotations.js";
import type { Step, Tested } from "./step.js";
/** Tells GitHub what was found, and resolves to the exit code. Nothing that GitHub refuses changes that code. */
export declare function publish(step: Step, tested: Tested, notes: Annotation[]): Promise<number>;
