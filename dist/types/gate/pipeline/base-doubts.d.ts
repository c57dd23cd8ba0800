import type { ActionResult } from "../../result/schema.js";
import type { Baseline } from "../decision/baseline.js";
import { type BaseCheckout } from "./earlier-steps.js";
import type { PythonGuard } from "./python-guard.js";
export interface BaseSetting extends BaseCheckout {
    python: PythonGuard;
    /** The stored baseline, which may be an ancestor's. */
    stored: Baseline | undefined;
    /** Nothing was built or started from the change before the gate. */
    trustsOutside: boolean;
}
/** Why an action's failure on the base proves nothing: it may have run the change, or lacked what the change had. */
export declare function doubtAbout(result: ActionResult, setting: BaseSetting): Promise<string | undefined>;
