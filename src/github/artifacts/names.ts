import { createHash } from "node:crypto";
import type { Lineage } from "../../gate/decision/lineage.js";
import { slug } from "../../manifest/slug.js";
import type { Inputs } from "../inputs.js";

/** The same in every run of a branch, because the API finds artifacts across runs by exact name only. */
export function baselineName({ repo, manifest, profile, params }: Lineage, variant: string, branch: string): string {
  return `testenv-baseline-${slug(repo, 30)}-${digest([repo, manifest, profile, sorted(params), variant, branch])}`;
}

/** Made of inputs alone: the job that judges the shards has not seen a result yet. */
export function shardPrefix({ manifest, profile, params, variant }: Inputs): string {
  return `testenv-shard-${digest([manifest, profile, sorted(params), variant])}-`;
}

/** Whether an artifact is `name`, or one that took a suffix because `name` was taken in its run. */
export function isNamed(artifact: { name: string }, name: string): boolean {
  return artifact.name === name || artifact.name.startsWith(`${name}-`);
}

export function digest(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}

function sorted(params: Record<string, string>): string[] {
  return Object.entries(params)
    .map((entry) => entry.join("="))
    .sort();
}
