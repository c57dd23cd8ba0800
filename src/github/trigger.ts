import { readFileSync } from "node:fs";

/** The events whose runs test a branch of this repository as it stands. Only their results become baselines. */
export const BRANCH_EVENTS = ["push", "schedule", "workflow_dispatch"];

/** What started the workflow run. */
export interface Trigger {
  event: string;
  owner: string;
  repo: string;
  serverUrl: string;
  apiUrl: string;
  runId: number;
  attempt: number;
  /** The commit that GitHub meant to be tested. */
  sha: string | undefined;
  /** The branch under test. */
  branch: string | undefined;
  /** The branch whose stored results the run is judged against. */
  baseBranch: string;
  /** The event's own word on the base. For a pull request it goes stale. */
  baseSha: string | undefined;
  pull: { number: number; headSha: string | undefined } | undefined;
  /** Whose change it is, when GitHub does not trust it with secrets. */
  outsider: "a fork" | "Dependabot" | undefined;
}

interface Repository {
  id?: number;
  full_name?: string;
  default_branch?: string;
}

interface Side {
  sha?: string;
  ref?: string;
  repo?: Repository | null;
}

interface Payload {
  repository?: Repository;
  before?: string;
  forced?: boolean;
  pull_request?: { number: number; head?: Side; base?: Side };
  merge_group?: { base_sha?: string; base_ref?: string };
  workflow_run?: { head_repository?: Repository | null };
}

export function readTrigger(env: NodeJS.ProcessEnv = process.env): Trigger {
  const payload: Payload = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {};
  const { pull_request: pull, merge_group: queue } = payload;
  const [owner = "", repo = ""] = env.GITHUB_REPOSITORY?.split("/") ?? [];
  const event = env.GITHUB_EVENT_NAME ?? "";
  const branch = pull?.head?.ref ?? branchOf(env.GITHUB_REF);
  // A schedule always runs on the default branch, and its payload may not name the repository.
  const defaultBranch = (event === "schedule" ? branch : payload.repository?.default_branch) ?? "main";
  const baseBranch = pull?.base?.ref ?? branchOf(queue?.base_ref) ?? defaultBranch;
  const before = branch === baseBranch && !payload.forced && /[^0]/.test(payload.before ?? "") && payload.before;
  const dependabot = env.GITHUB_ACTOR === "dependabot[bot]" ? "Dependabot" : undefined;
  return {
    event,
    owner,
    repo,
    serverUrl: env.GITHUB_SERVER_URL || "https://github.com",
    apiUrl: env.GITHUB_API_URL || "https://api.github.com",
    runId: Number(env.GITHUB_RUN_ID ?? 0),
    attempt: Number(env.GITHUB_RUN_ATTEMPT ?? 1),
    sha: env.GITHUB_SHA,
    branch,
    baseBranch,
    baseSha: pull?.base?.sha ?? queue?.base_sha ?? (before || undefined),
    pull: pull && { number: pull.number, headSha: pull.head?.sha },
    outsider: isFork(payload, `${owner}/${repo}`) ? "a fork" : dependabot,
  };
}

function isFork({ pull_request: pull, workflow_run: run, repository }: Payload, fullName: string): boolean {
  const head = pull ? pull.head?.repo : run?.head_repository;
  // Null stands for a fork that has been deleted.
  if (!head) return head === null;
  return head.id !== undefined && repository?.id !== undefined
    ? head.id !== repository.id
    : head.full_name !== fullName;
}

function branchOf(ref: string | undefined): string | undefined {
  return ref?.match(/^refs\/heads\/(.+)/)?.[1];
}
