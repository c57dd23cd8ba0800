import type { Readiness } from "../../../platforms/docker/containers/readiness.js";
import type { StoreScan } from "./store-scan.js";
/**
 * Calls `work` while the databases are stopped, and resolves when they serve again. A clean stop has a database write out
 * all that it holds, unlogged tables too, and spares each restore a recovery.
 */
export declare function whileStopped(readiness: Readiness, found: StoreScan, work: () => Promise<void>): Promise<void>;
