import type { ProviderOptions } from "../manifest/loaded.js";
import { Ledger } from "../ownership/record.js";
import type { Provider } from "../providers/provider.js";
import type { DeployedStack } from "./handle.js";
export interface DeployOptions extends ProviderOptions<Provider> {
    /** A repo folder or a manifest. A folder without a manifest is deployed from its compose file. */
    dir: string;
    /** Part of the environment's name. Default: the folder's name. */
    suite?: string;
    /** A long-lived environment: the first suite deploys it and later ones attach, until `destroy()`. */
    env?: string;
    params?: Record<string, string>;
    profile?: string;
    /** Under `launch.checkpoint`: restore none, and save a new one. */
    fresh?: boolean;
    /** Aborting it ends a deploy that is under way. */
    signal?: AbortSignal;
}
/** Takes a manifest through to `connection`. When it rejects, nothing is left. */
export declare function deployStack({ dir, suite, env, params, profile, fresh, signal, providers, }: DeployOptions): Promise<DeployedStack>;
/** A handle on a stack that another process deployed. Disposing of it leaves the stack up. */
export declare function attachTo(ledger: Ledger, { providers }: ProviderOptions): Promise<DeployedStack>;
