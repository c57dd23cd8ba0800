import type { OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Released, ReleaseOptions } from "../platform.js";
export declare function listOwned(run: OwnedResources, connections: Connections): Promise<string[]>;
/** Returns once the namespace is terminating and has no pod. The cluster does the rest, and what the namespace owns. */
export declare function release(run: OwnedResources, { connections, settleMs }: ReleaseOptions): Promise<Released>;
