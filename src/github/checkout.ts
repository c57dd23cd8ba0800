import { UsageError } from "../errors.js";
import { parentsOf, resolveCommit } from "../host/git-history.js";
import type { GitHubApi } from "./api.js";
import { mask } from "./log.js";
import { BRANCH_EVENTS, type Trigger } from "./trigger.js";

/** What is in the workspace, which need not be what the event names. */
export interface Checkout {
  commit: string | undefined;
  parents: string[];
}

export async function readCheckout(cwd: string, trigger: Trigger): Promise<Checkout> {
  const [commit, parents] = await Promise.all([resolveCommit({ cwd }, "HEAD"), parentsOf({ cwd }, "HEAD")]);
  return { commit: commit ?? trigger.sha, parents };
}

/** These events hand secrets and a writing token to whatever runs. */
export function refuseUnsafeRun({ event, outsider, pull }: Trigger, { commit, parents }: Checkout): void {
  if (event !== "pull_request_target" && event !== "workflow_run") return;
  if (outsider === "a fork") {
    throw new UsageError(
      `testenv refuses to run a fork's code under ${event}, where it could read this repository's secrets.\n` +
        "help: start this workflow with `on: pull_request`.",
    );
  }
  if (pull && commit !== pull.headSha && parents[1] !== pull.headSha) {
    throw new UsageError(
      `the checkout does not hold the pull request: under ${event}, actions/checkout takes the base by default.\n` +
        "help: start this workflow with `on: pull_request`.",
    );
  }
}

/** Whether the run tests a branch of this repository as it stands, so that its result can be a baseline. */
export function testsBranch({ event, branch, sha }: Trigger, { commit }: Checkout): boolean {
  return BRANCH_EVENTS.includes(event) && branch !== undefined && commit === sha;
}

/** The commit that the checkout was built on: what it is fair to compare with. */
export async function findBase(trigger: Trigger, checkout: Checkout, api: GitHubApi): Promise<string | undefined> {
  const { event, pull, sha, branch, baseBranch, baseSha } = trigger;
  const { commit, parents } = checkout;
  const isMerge = pull && parents.length === 2 && commit !== pull.headSha;
  if (isMerge && (parents[1] === pull.headSha || commit === sha)) return parents[0];
  if (event === "merge_group") return baseSha;
  if (testsBranch(trigger, checkout) && branch === baseBranch) return baseSha ?? parents[0];
  const basehead = `${baseSha ?? baseBranch}...${commit}`;
  const mergeBase = await api
    .request("GET /repos/{owner}/{repo}/compare/{basehead}", { basehead, per_page: 1 })
    .then(({ data }) => data.merge_base_commit.sha)
    .catch(() => baseSha);
  // A tag or a new branch may point at a commit of the base branch itself.
  return mergeBase === commit ? parents[0] : mergeBase;
}

/** Lets git fetch the base commit after a checkout that kept no credentials. */
export function gitCredentials({ serverUrl }: Trigger, token: string | undefined): Record<string, string> {
  if (!token) return {};
  const basic = Buffer.from(`x-access-token:${token}`).toString("base64");
  mask(basic);
  const key = `http.${new URL(serverUrl).origin}/.extraheader`;
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return {
    GIT_CONFIG_COUNT: String(first + 2),
    // The empty value drops the header that actions/checkout may have left: GitHub refuses a request with two.
    [`GIT_CONFIG_KEY_${first}`]: key,
    [`GIT_CONFIG_VALUE_${first}`]: "",
    [`GIT_CONFIG_KEY_${first + 1}`]: key,
    [`GIT_CONFIG_VALUE_${first + 1}`]: `Authorization: basic ${basic}`,
  };
}
