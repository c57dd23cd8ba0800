import type { LoadedManifest } from "../manifest/loaded.js";
import type { Step, Tested } from "./step.js";
export declare function runTests(step: Step, loaded: LoadedManifest): Promise<Tested>;
export declare function judgeStored(step: Step): Promise<Tested>;
