import type { RunContext } from "../context.js";
import type { Instance } from "../providers/provider.js";
/** Every replica must hold. Resolves to the first. */
export declare function assertLive(context: RunContext, name: string, status: string | undefined): Promise<Instance>;
