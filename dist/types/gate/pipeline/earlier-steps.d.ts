import type { LoadedManifest } from "../../manifest/loaded.js";
import type { ActionResult } from "../../result/schema.js";
import type { BaseSupplies } from "./base-supplies.js";
export interface BaseCheckout {
    /** The user's working tree, and the base's checkout. */
    root: string;
    checkout: string;
    loaded: LoadedManifest;
    env: NodeJS.ProcessEnv;
    supplies: BaseSupplies;
}
/**
 * A base that passed when it was stored and fails now has met an outage, or else something that an earlier step of
 * the job built or started from the change. This looks for such a thing, and says what it is.
 */
export declare function madeFromChange(result: ActionResult, setting: BaseCheckout): Promise<string | undefined>;
