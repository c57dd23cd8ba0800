import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { followsOtherWork } from "../../src/github/earlier-steps.js";
import { startProject } from "../support/github/project.js";
import { installAction } from "../support/github/runner.js";
import { commit, folder } from "../support/repo.js";

const WORKFLOW = ".github/workflows/ci.yml";
const workflow = (steps, more) => ({
  [WORKFLOW]: {
    jobs: {
      test: {
        ...more,
        steps: [{ uses: "actions/checkout@v5" }, ...steps, { uses: "Acme/testenv@v1" }, { run: "make deploy" }],
      },
    },
  },
});
const variables = (sha) => ({
  GITHUB_WORKFLOW_REF: `acme/shop/${WORKFLOW}@refs/pull/7/merge`,
  GITHUB_WORKFLOW_SHA: sha,
  GITHUB_JOB: "test",
  GITHUB_ACTION_REPOSITORY: "acme/testenv",
});

test.each([
  ["tools and packages", false, [{ uses: "actions/setup-node@v4" }, { run: "npm ci\ncp .env.example .env\n" }]],
  ["a script", true, [{ run: "npm ci && ./preview.sh" }]],
  ["an install of the change", true, [{ run: "npm install --global" }]],
  ["another action", true, [{ uses: "docker/build-push-action@v6" }]],
  ["another job", true, [], { needs: "preview" }],
  ["a deployment's event", true, [], {}, { GITHUB_EVENT_NAME: "deployment_status" }],
  ["a workflow that the checkout lacks", false, [], {}, { GITHUB_WORKFLOW_SHA: "1".repeat(40) }],
])("after %s, that other work came first is %s", async (_, expected, steps, job, env) => {
  const dir = folder();
  const known = { ...variables(commit(dir, workflow(steps, job))), GITHUB_WORKSPACE: dir };
  expect(await followsOtherWork({ ...known, GITHUB_EVENT_NAME: "pull_request", ...env })).toBe(expected);
});

test("an outage blocks a change to source in a job that may have deployed it first", async () => {
  const bank = join(folder({ bank: "up" }), "bank");
  const actions = [{ name: "pay", invoke: { run: `grep -q up '${bank}'` } }];
  const manifest = { apiVersion: "testenv/v1", repo: "shop", gate: { attempts: 1 }, phases: { test: { actions } } };
  const files = { ".testenv/manifest.yaml": manifest, ...workflow([{ run: "./preview.sh" }]) };
  const project = await startProject(installAction(), files);
  await project.push().step();
  writeFileSync(bank, "down");
  const job = project.pullRequest({ "app.js": "1" });
  const step = await job.step({ env: variables(job.sha) });
  expect(step.outputs, step.log).toMatchObject({ verdict: "fail", decision: "block" });
  expect(step.log).toContain("an outage, or both runs use something built or deployed from this change");
});
