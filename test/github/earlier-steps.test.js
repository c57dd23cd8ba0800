import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nothingMadeBefore } from "../../src/github/earlier-steps.js";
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
  ["tools and packages", true, [{ uses: "actions/setup-node@v4" }, { run: "npm ci\ncp .env.example .env\n" }]],
  ["a script", false, [{ run: "npm ci && ./preview.sh" }]],
  ["an install of the change", false, [{ run: "npm install --global" }]],
  ["another action", false, [{ uses: "docker/build-push-action@v6" }]],
  ["another job", false, [], { needs: "preview" }],
  ["a deployment's event", false, [], {}, { GITHUB_EVENT_NAME: "deployment_status" }],
  ["a workflow that the checkout lacks", false, [], {}, { GITHUB_WORKFLOW_SHA: "1".repeat(40) }],
])("after %s, that nothing was made from the change is %s", async (_, expected, steps, job, env) => {
  const dir = folder();
  const known = { ...variables(commit(dir, workflow(steps, job))), GITHUB_WORKSPACE: dir };
  expect(await nothingMadeBefore({ ...known, GITHUB_EVENT_NAME: "pull_request", ...env })).toBe(expected);
});

test("an outage blocks no change to source in a job that only checks out and runs the gate", async () => {
  const bank = join(folder({ bank: "up" }), "bank");
  const actions = [{ name: "pay", invoke: { run: `grep -q up '${bank}'` } }];
  const manifest = { apiVersion: "testenv/v1", repo: "shop", gate: { attempts: 1 }, phases: { test: { actions } } };
  const project = await startProject(installAction(), { ".testenv/manifest.yaml": manifest, ...workflow([]) });
  await project.push().step();
  writeFileSync(bank, "down");
  const job = project.pullRequest({ "app.js": "1" });
  const step = await job.step({ env: variables(job.sha) });
  expect(step.outputs, step.log).toMatchObject({ verdict: "fail", decision: "pass" });
});
