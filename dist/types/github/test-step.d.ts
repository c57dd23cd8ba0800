import type { Inputs } from "./inputs.js";
/** The commands `gate` and `run`. Resolves to the exit code. */
export declare function testStep(inputs: Inputs): Promise<number>;
