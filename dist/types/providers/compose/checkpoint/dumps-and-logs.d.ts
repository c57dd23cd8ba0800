import type { Watch } from "../../../platforms/docker/containers/watch.js";
import type { StartOrder } from "../launch-order.js";
import type { Description } from "./store.js";
import type { StoreScan } from "./store-scan.js";
/** Copies into the folder the Redis dumps that lie in no place. */
export declare function saveDumps({ engine, signal, project }: Watch, { flushed }: StoreScan, folder: string): Promise<Description["dumps"]>;
/** A run that skips these one-shots shows their logs as its own. */
export declare function saveLogs(order: StartOrder, oneShots: string[], folder: string): Promise<void>;
