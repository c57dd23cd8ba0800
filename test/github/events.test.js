import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checksOf, startProject } from "../support/github/project.js";
import { installAction } from "../support/github/runner.js";
import { FORK } from "../support/github/server.js";
import { unzip } from "../support/github/zip.js";

const baselines = ({ github }, { run }) => github.artifactsOf(run, "testenv-baseline-");

test("a schedule and a dispatch store baselines that carry the history on, and a merge queue reads them", async () => {
  const project = await startProject(installAction(), { ...checksOf(["cart", "old"]), old: "bad" });
  await project.push(undefined, "schedule").step();
  const dispatch = project.push({ README: "words" }, "workflow_dispatch");
  expect((await dispatch.step()).outputs.decision).toBe("pass");
  const { history } = JSON.parse((await unzip(baselines(project, dispatch)[0].zip))["result.json"]);
  expect(history).toMatchObject({ cart: { outcomes: "pp" }, old: { outcomes: "ff" } });

  const place = { ref: "refs/heads/gh-readonly-queue/main/pr-7", sha: project.branch("queue", { cart: "bad" }) };
  const payload = { merge_group: { base_sha: project.tip(), base_ref: "refs/heads/main" } };
  const queue = project.job({ event: "merge_group" }, place, payload);
  const step = await queue.step();
  expect(step.errors, step.log).toMatchObject([{ title: "regression: cart" }]);
  expect(step.summary).toContain(`compared with the base \`${project.tip().slice(0, 7)}\``);
  expect(baselines(project, queue)).toEqual([]);
});

test("another branch, and a pull request's head, are judged against where they left main", async () => {
  const project = await startProject(installAction(), checksOf(["cart"]));
  const fork = project.push();
  await fork.step();
  const before = project.branch("topic", { cart: "bad" });
  const sha = project.branch("topic", { README: "words" }, before);
  // With the same files as `before`, and in the same second, it would be the same commit.
  project.push({ cart: "bad", OTHER: "words" });
  const topic = project.job({ head_branch: "topic" }, { ref: "refs/heads/topic", sha }, { before });
  const head = project.pullRequest({ NOTES: "words" }, { from: sha, checkout: "head" });
  head.payload.pull_request.base.sha = project.tip();
  for (const step of await Promise.all([topic.step(), head.step()])) {
    expect(step.errors, step.log).toMatchObject([{ title: "regression: cart" }]);
    expect(step.summary).toContain(`compared with the base \`${fork.sha.slice(0, 7)}\``);
  }
  expect(baselines(project, topic)[0].name).not.toBe(baselines(project, fork)[0].name);
});

test("a fork's code is refused wherever it would get secrets, and so is a checkout that lacks the change", async () => {
  const files = checksOf(["cart"]);
  files[".testenv/manifest.yaml"].phases.test.actions[0].invoke.run = "touch ran; echo ok";
  const project = await startProject(installAction(), files);
  const target = (options) => project.pullRequest({ README: "words" }, { event: "pull_request_target", ...options });
  const deleted = target({ repo: FORK, checkout: "head" });
  deleted.payload.pull_request.head.repo = null;
  const chained = { workflow_run: { head_repository: FORK } };
  const refused = [
    [target({ repo: FORK, checkout: "head" }), "refuses to run a fork's code under pull_request_target"],
    [deleted, "refuses to run a fork's code under pull_request_target"],
    [project.job({ event: "workflow_run" }, { sha: project.tip() }, chained), "a fork's code under workflow_run"],
    [target(), "the checkout does not hold the pull request"],
  ];
  for (const [job, message] of refused) {
    const step = await job.step();
    expect(step).toMatchObject({
      exitCode: 2,
      outputs: { decision: "error" },
      errors: [{ message: expect.stringContaining(message) }],
    });
    expect(existsSync(join(job.workspace, "ran"))).toBe(false);
  }
  expect((await target({ checkout: "head" }).step()).outputs.decision).toBe("pass");
});

test("a fork that lacks a required secret is told just that", async () => {
  const project = await startProject(installAction(), checksOf(["cart"], { requires: { secrets: ["PAY_KEY"] } }));
  await project.push().step({ env: { PAY_KEY: "sk_live_0123456789" } });
  const step = await project.pullRequest({ README: "words" }, { repo: FORK }).step({ env: { PAY_KEY: "" } });
  expect(step.exitCode).toBe(1);
  expect(step.annotations).toMatchObject([
    { command: "error", message: expect.stringMatching(/from a fork.*PAY_KEY/) },
  ]);
  expect(step.summary).toMatch(/^## .*\n\n.*from a fork.*PAY_KEY.*\n$/);
});
