import type { RunResult } from "../result/schema.js";
import type { Answer, GitHubApi } from "./api.js";
import { digest } from "./artifacts/names.js";

/** GitHub's limit, less room for the marker. */
export const MAX_COMMENT_BYTES = 65_000;

const PAGE_SIZE = 100;

type Comment = Answer<"GET /repos/{owner}/{repo}/issues/{issue_number}/comments">[number];

interface Subject {
  pull: number;
  runId: number;
  result: RunResult;
  variant: string;
}

/** Writes this manifest and profile's one comment on the pull request, or brings it up to date. */
export async function keepComment(api: GitHubApi, subject: Subject, markdown: string): Promise<void> {
  const { pull, runId, result, variant } = subject;
  const marker = `<!-- testenv ${digest([result.manifest, result.profile, variant])} run `;
  const body = `${marker}${runId} -->\n${markdown}`;
  const existing = await findComment(api, pull, marker);
  if (!existing) {
    await api.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", { issue_number: pull, body });
    return;
  }
  // A slow run of an earlier push must not replace what the latest push found.
  if (Number.parseInt(existing.body?.slice(marker.length) ?? "", 10) > runId) return;
  await api.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", { comment_id: existing.id, body });
}

async function findComment(api: GitHubApi, pull: number, marker: string): Promise<Comment | undefined> {
  for (let page = 1; ; page++) {
    const query = { issue_number: pull, per_page: PAGE_SIZE, page };
    const { data } = await api.request("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", query);
    const marked = data.filter(({ body }) => body?.startsWith(marker));
    // Anyone can write the marker, and could then edit the report. A person's comment is ours only with their token.
    const self = marked.some(({ user }) => user?.type !== "Bot") ? await tokenOwner(api) : undefined;
    const own = marked.find(({ user }) => user?.type === "Bot" || (self !== undefined && user?.id === self));
    if (own || data.length < PAGE_SIZE) return own;
  }
}

function tokenOwner(api: GitHubApi): Promise<number | bigint | undefined> {
  return api.request("GET /user", {}).then(
    ({ data }) => data.id,
    () => undefined,
  );
}
