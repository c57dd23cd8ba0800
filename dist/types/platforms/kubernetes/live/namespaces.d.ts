import type { PlatformContext } from "../../../context.js";
import type { Cluster } from "../cluster.js";
/** The namespaces in which the live stack is looked for. Those of the files are known once the launch is planned. */
export declare function liveNamespaces({ loaded, ledger }: PlatformContext, { context }: Cluster): string[];
