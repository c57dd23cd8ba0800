import type { Problem } from "../manifest/loaded.js";
import { type Annotation } from "./annotations.js";
import type { Inputs } from "./inputs.js";
export declare function validateStep(inputs: Inputs): number;
/** Annotates a manifest's problems, and makes them the step's summary. */
export declare function reportProblems(errors: Problem[], warnings: Problem[]): void;
export declare function problemAnnotations(level: Annotation["level"], problems: Problem[]): Annotation[];
