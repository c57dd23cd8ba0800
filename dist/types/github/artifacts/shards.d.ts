import type { RunResult } from "../../result/schema.js";
import { type GitHubApi } from "../api.js";
import type { Inputs } from "../inputs.js";
import type { Trigger } from "../trigger.js";
export declare function shardName(inputs: Inputs, shard: {
    index: number;
    total: number;
}, attempt: number): string;
/** What the shards of this workflow run uploaded. Of a shard that was run again, the latest attempt counts. */
export declare function downloadShards(api: GitHubApi, inputs: Inputs, { runId }: Trigger): Promise<RunResult[]>;
