import type { JobCache } from "../context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Step, Tested } from "./step.js";
export declare function runTests(step: Step, loaded: LoadedManifest, cache: JobCache | undefined): Promise<Tested>;
export declare function judgeStored(step: Step): Promise<Tested>;
