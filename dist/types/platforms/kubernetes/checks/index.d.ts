import type { PlatformChecks } from "../../../checks/context.js";
import type { RunContext } from "../../../context.js";
/** Starts watching the live namespaces. If that fails, each check that needs the watch says why. */
export declare function openClusterChecks(context: RunContext): Promise<PlatformChecks>;
