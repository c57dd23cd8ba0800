import { type Times } from "../gate/decision/deal.js";
import type { Action } from "../manifest/schema/actions.js";
import { type Scope } from "../manifest/template.js";
import type { ActionResult } from "../result/schema.js";
interface Shard {
    index: number;
    total: number;
}
/** One shard's part of an action, and the scope that its command reads. */
export interface ShardPart {
    action: Action;
    scope: Scope;
    dealtFiles?: ActionResult["dealtFiles"];
}
/** Fills in `{shard}`, `{shards}` and `{files}`. */
export declare function shardPartOf(written: Action, { shard, times, scope, workdir }: {
    shard: Shard;
    times: Times | undefined;
    scope: Scope;
    workdir: string;
}): Promise<ShardPart>;
export {};
