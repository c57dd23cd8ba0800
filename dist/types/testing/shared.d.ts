import type { ProviderOptions } from "../manifest/loaded.js";
import { type DeployOptions } from "./deploy.js";
import type { DeployedStack } from "./handle.js";
export interface GlobalOptions extends DeployOptions {
    /** Each worker gets a stack of its own, when it first asks. */
    perWorker?: boolean;
}
/** A vitest global set-up that deploys a stack for the workers, which reach it with `attachStack()`. */
export declare function globalStack({ perWorker, ...options }: GlobalOptions): () => Promise<() => Promise<void>>;
/** The stack of `globalStack`, or another that is up on this machine. Disposing of the handle leaves it up. */
export declare function attachStack(given?: string, options?: ProviderOptions): Promise<DeployedStack>;
