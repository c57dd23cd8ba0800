import { messageOf, UsageError } from "../../errors.js";
import type { RunResult } from "../../result/schema.js";
import { explain, type GitHubApi } from "../api.js";
import type { Inputs } from "../inputs.js";
import type { Trigger } from "../trigger.js";
import { type Artifact, downloadResult } from "./download.js";
import { shardPrefix } from "./names.js";

const PAGE_SIZE = 100;
const SHARD_AND_ATTEMPT = /^(\d+-of-\d+)-attempt-(\d+)/;

export function shardName(inputs: Inputs, shard: { index: number; total: number }, attempt: number): string {
  return `${shardPrefix(inputs)}${shard.index}-of-${shard.total}-attempt-${attempt}`;
}

/** What the shards of this workflow run uploaded. Of a shard that was run again, the latest attempt counts. */
export async function downloadShards(api: GitHubApi, inputs: Inputs, { runId }: Trigger): Promise<RunResult[]> {
  const prefix = shardPrefix(inputs);
  const uploads = (await artifactsOfRun(api, runId))
    .filter(({ name }) => name.startsWith(prefix))
    .map((artifact) => {
      const [, shard = "", attempt] = SHARD_AND_ATTEMPT.exec(artifact.name.slice(prefix.length)) ?? [];
      return { artifact, shard, attempt: Number(attempt) };
    })
    .sort((a, b) => b.attempt - a.attempt);
  const latest = new Map<string, (typeof uploads)[number]>();
  for (const upload of uploads) {
    const kept = latest.get(upload.shard);
    if (!kept) latest.set(upload.shard, upload);
    else if (kept.attempt === upload.attempt) {
      throw new UsageError(`two jobs uploaded shard ${upload.shard}: give each set of shards and its judge a variant`);
    }
  }
  if (latest.size === 0) {
    throw new Error(
      "no shard of this workflow run uploaded a result.\n" +
        "help: look at the shards' logs, and give this job the same manifest, profile, params and variant as theirs.",
    );
  }
  const results: RunResult[] = [];
  for (const { artifact, shard } of latest.values()) {
    const unreadable = (error: unknown): never => {
      throw new Error(`the result of shard ${shard} cannot be read: ${messageOf(error)}`);
    };
    results.push(await downloadResult(api, artifact).catch(unreadable));
  }
  return results;
}

async function artifactsOfRun(api: GitHubApi, runId: number): Promise<Artifact[]> {
  const artifacts = new Map<number, Artifact>();
  for (let page = 1; ; page++) {
    const { data } = await api
      .request("GET /repos/{owner}/{repo}/actions/runs/{run_id}/artifacts", {
        run_id: runId,
        per_page: PAGE_SIZE,
        page,
      })
      .catch((error) => Promise.reject(new Error(`the shards cannot be listed: ${explain(error, "actions: read")}`)));
    for (const artifact of data.artifacts) artifacts.set(artifact.id, artifact);
    if (page * PAGE_SIZE >= data.total_count) return [...artifacts.values()];
  }
}
