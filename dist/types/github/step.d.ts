import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
import type { Access } from "./api.js";
import type { Uploader } from "./artifacts/upload.js";
import type { Checkout } from "./checkout.js";
import type { Inputs } from "./inputs.js";
import type { Trigger } from "./trigger.js";
/** What a step that runs or judges tests knows before it starts. */
export interface Step {
    inputs: Inputs;
    trigger: Trigger;
    checkout: Checkout;
    access: Access;
    uploader: Uploader;
    signal: AbortSignal;
}
export interface Tested {
    result: RunResult;
    /** Absent for `run`. */
    decision?: Decision;
    /** Holds `result.json` and all else that is uploaded. */
    folder: string;
}
