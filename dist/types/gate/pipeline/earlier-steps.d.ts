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
/** Something that an earlier step of the job built or started from the change, and that would break the base too. */
export declare function madeFromChange(result: ActionResult, setting: BaseCheckout): Promise<string | undefined>;
/** A program of the script that `npm link` or the like has pointed at the working tree. */
export declare function linkedProgram(script: string, { env, root }: BaseCheckout): string | undefined;
