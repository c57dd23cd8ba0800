import type { SampleStack, WrittenSample } from "./sample.js";
/** The `sample` of a harness that gives none, by its provider's name. */
export declare const BUILT_IN_SAMPLES: Map<string, (stack: SampleStack) => WrittenSample>;
