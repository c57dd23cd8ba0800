import type { RunContext } from "../../../context.js";
import type { UsedPath } from "../../../isolation/foreign.js";
import { type Inventory } from "../inventory.js";
/** What the live containers and volumes write to on the host, and what the compose files would have them write to. */
export declare function findDataPaths(context: RunContext, { containers, volumes }: Omit<Inventory, "networks">): Promise<UsedPath[]>;
