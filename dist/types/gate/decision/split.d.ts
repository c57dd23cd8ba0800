import type { ActionResult } from "../../result/schema.js";
/** The actions of all shards, each once. `whole` says that every shard is there, and that none chose among cases. */
export declare function joinActions(actions: ActionResult[], whole: boolean): ActionResult[];
