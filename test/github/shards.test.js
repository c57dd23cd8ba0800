import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checksOf, startProject } from "../support/github/project.js";
import { installAction } from "../support/github/runner.js";

const shard = (job, index, env) => job.step({ inputs: { shard: `${index}/3`, comment: true }, matrix: { index }, env });
const judge = (job) => job.step({ inputs: { results: "shards", comment: true } });

test("one job judges the shards, an empty one among them, and stores the baseline that shards then use", async () => {
  const files = { ...checksOf(["cart", "old"], { gate: { baseRun: false } }), old: "bad" };
  files[".testenv/manifest.yaml"].phases.test.actions[0].invoke.run = 'echo "${ANSWER:-ok}"';
  // Dealt by time, the slower goes to the first shard.
  files[".testenv/manifest.yaml"].phases.test.actions[0].invoke.run += "; sleep 3";
  const project = await startProject(installAction(), files);
  const main = project.push();
  expect((await judge(main)).errors).toMatchObject([
    { message: expect.stringContaining("no shard of this workflow run") },
  ]);
  const first = await Promise.all([1, 2, 3].map((index) => shard(main, index)));
  expect(
    first.map(({ exitCode }) => exitCode),
    first[2].log,
  ).toEqual([0, 1, 0]);
  expect(project.github.artifactsOf(main.run, "testenv-baseline-")).toEqual([]);
  expect(first[1].summary).not.toContain("History");
  expect((await judge(main)).summary).toMatch(
    new RegExp(`History of this branch.*\`old\` \\| \`${main.sha.slice(0, 7)}\``, "s"),
  );

  const pull = project.pullRequest({ README: "words" });
  await Promise.all([shard(pull, 1, { ANSWER: "bad" }), shard(pull, 2)]);
  const incomplete = await judge(pull);
  expect(incomplete.exitCode, incomplete.log).toBe(3);
  expect(incomplete.errors).toMatchObject([
    { message: expect.stringContaining("shard 3/3 is missing") },
    { title: "regression: cart" },
  ]);

  pull.run.run_attempt = 2;
  await Promise.all([shard(pull, 1), shard(pull, 3)]);
  const again = await judge(pull);
  expect(again.outputs, again.log).toMatchObject({ decision: "pass", regressions: "0" });
  expect(again.summary).toContain(`compared with the base \`${main.sha.slice(0, 7)}\``);
  expect(project.github.comments).toMatchObject([{ body: expect.stringContaining("broke nothing") }]);
  expect(again.summary).not.toContain("History");
  expect(project.github.conflicts).toBe(0);

  await shard(pull, 3);
  expect((await judge(pull)).errors).toMatchObject([
    { message: expect.stringContaining("two jobs uploaded shard 3-of-3") },
  ]);
});

test("shards are dealt by the times of the stored baseline", async () => {
  const files = checksOf(["cart", "slow", "tax"]);
  files[".testenv/manifest.yaml"].phases.test.actions[1].invoke.run += "; sleep 3";
  const project = await startProject(installAction(), files);
  await project.push().step();
  const { outputs, log } = await project.pullRequest({ README: "words" }).step({ inputs: { shard: "1/2" } });
  const { actions, shard } = JSON.parse(readFileSync(outputs["result-path"], "utf8"));
  expect(
    actions.map(({ name }) => name),
    log,
  ).toEqual(["slow"]);
  expect(shard.dealt).toEqual(["cart", "slow", "tax"]);
});
