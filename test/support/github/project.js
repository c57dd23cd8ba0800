import { commit, folder, git } from "../repo.js";
import { startStep } from "./runner.js";
import { REPOSITORY, startGitHub } from "./server.js";

/** A manifest whose actions each pass while the file of their name holds `ok`. */
export function checksOf(names, more = {}) {
  const actions = names.map((name) => ({ name, invoke: { run: `cat ${name}` }, expect: { contains: "ok" } }));
  return {
    ".testenv/manifest.yaml": { apiVersion: "testenv/v1", repo: "shop", ...more, phases: { test: { actions } } },
    ...Object.fromEntries(names.map((name) => [name, "ok"])),
  };
}

/** A repository on the stand-in. Each event gives a job: a workflow run with a checkout of depth 1. */
export async function startProject(action, files, options) {
  const origin = folder({}, options);
  commit(origin, files);
  git(origin, "config", "uploadpack.allowAnySHA1InWant", "true");
  const github = await startGitHub({ origin, ...options });
  const tip = (branch = "main") => git(origin, "rev-parse", branch);

  const job = (fields, { ref, sha, checkedOut = sha }, payload) => {
    const workspace = folder({}, options);
    git(workspace, "init", "-q");
    git(workspace, "remote", "add", "origin", `file://${origin}`);
    git(workspace, "fetch", "-q", "--depth=1", "origin", checkedOut);
    git(workspace, "checkout", "-q", checkedOut);
    const run = github.addRun({ head_sha: sha, ...fields });
    const self = { run, workspace, ref, sha, payload: { repository: REPOSITORY, ...payload } };
    const start = (step) => startStep(action, github, self, { ...options, ...step });
    return Object.assign(self, { start, step: (step) => start(step).finished });
  };

  /** Commits on top of `from`, leaving main where it is. */
  const branch = (name, files, from = "main") => {
    git(origin, "checkout", "-q", "-B", name, from);
    const sha = commit(origin, files);
    git(origin, "checkout", "-q", "main");
    return sha;
  };

  const merge = (head) => {
    git(origin, "checkout", "-q", "--detach", "main");
    git(origin, "merge", "-q", "--no-ff", "-m", "merge", head);
    const sha = tip("HEAD");
    git(origin, "checkout", "-q", "main");
    git(origin, "update-ref", `refs/pull/${sha}/merge`, sha);
    return sha;
  };

  return {
    github,
    origin,
    tip,
    job,
    branch,
    /** Commits `files` to main, when there are any. */
    push(files, event = "push") {
      const before = files ? tip() : "0".repeat(40);
      const sha = files ? commit(origin, files) : tip();
      return job({ event }, { ref: "refs/heads/main", sha }, event === "push" ? { before } : {});
    },
    pullRequest(files, { event = "pull_request", from = "main", repo = REPOSITORY, name = "change", checkout } = {}) {
      const head = { sha: branch(`pull-${github.runs.length}`, files, from), ref: name, repo };
      const pull_request = { number: 7, head, base: { sha: tip(from), ref: "main", repo: REPOSITORY } };
      const sha = event === "pull_request" ? merge(head.sha) : tip();
      const fields = { event, head_branch: name, head_repository: repo, head_sha: head.sha };
      return job(
        fields,
        { ref: "refs/pull/7/merge", sha, checkedOut: checkout === "head" ? head.sha : sha },
        { pull_request },
      );
    },
  };
}
