import type { ProviderOptions } from "../manifest/loaded.js";
import { type DeployOptions } from "./deploy.js";
import type { DeployedStack } from "./handle.js";
/** A vitest global set-up that deploys one stack for all workers, which reach it with `attachStack()`. */
export declare function globalStack(options: DeployOptions): () => Promise<() => Promise<void>>;
/** The stack of `globalStack`, or another that is up on this machine. Disposing of the handle leaves it up. */
export declare function attachStack(env?: string | undefined, options?: ProviderOptions): Promise<DeployedStack>;
