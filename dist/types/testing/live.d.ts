import type { RunContext } from "../stack/context.js";
import type { Instance } from "../stack/provider.js";
/** Every replica must hold. Resolves to the first. */
export declare function assertLive(context: RunContext, name: string, status: string | undefined): Promise<Instance>;
