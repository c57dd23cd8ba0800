import type { Lineage } from "../../gate/decision/lineage.js";
import type { Inputs } from "../inputs.js";
/** The same in every run of a branch, because the API finds artifacts across runs by exact name only. */
export declare function baselineName({ repo, manifest, profile, params }: Lineage, variant: string, branch: string): string;
/** Made of inputs alone: the job that judges the shards has not seen a result yet. */
export declare function shardPrefix({ manifest, profile, params, variant }: Inputs): string;
/** Whether an artifact is `name`, or one that took a suffix because `name` was taken in its run. */
export declare function isNamed(artifact: {
    name: string;
}, name: string): boolean;
export declare function digest(parts: unknown[]): string;
