import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderCorpus } from "../../../src/gate/pipeline/folder-corpus.js";
import { judgeResults } from "../../../src/gate/pipeline/judge.js";
import { testenv, testenvJson } from "../../support/cli.js";
import { commit, folder, git, write } from "../../support/repo.js";
import { result, tried, written } from "../results.js";
import { gate, writeJson } from "./project.js";

const judge = (candidate, dir, options) =>
  judgeResults([candidate].flat(), { cwd: dir, corpus: folderCorpus(join(dir, "corpus")), ...options });

test("--result needs no manifest and no git, and passes over what is not a result", async () => {
  const dir = writeJson(folder(), {
    "pr.json": written("pr", { A: "fail", B: "pass" }),
    "corpus/2025/deep/run/result.json": written("base", { A: "fail", B: "pass" }),
    "corpus/2025/deep/run/evidence/reply.json": { id: 1 },
    "corpus/other.json": { id: 1 },
  });
  write(dir, { "corpus/cut.json": '{"commit": "base", "endedAt": "2030-01-01", "phases": [', "corpus/notes.txt": "" });
  symlinkSync("..", join(dir, "corpus/2025/loop"));
  const { exitCode, classes, decision } = await gate(dir, [
    "--result",
    "pr.json",
    "--corpus",
    "corpus",
    "--base",
    "base",
  ]);
  expect([exitCode, classes]).toEqual([0, { A: "known-failure", B: "pass" }]);
  expect(decision.warnings.filter((warning) => warning.startsWith("passed over"))).toEqual([
    expect.stringContaining("corpus/other.json is not a RunResult"),
    expect.stringContaining("corpus/cut.json is not JSON"),
  ]);
});

test("a missing shard exits 3, and an unreadable result 2", async () => {
  const dir = writeJson(folder(), {
    "shards/1/result.json": written("pr", { A: "pass" }, { shard: { index: 1, total: 2 } }),
  });
  const [missing, unreadable] = await Promise.all(
    ["shards", "nothing.json"].map((path) => gate(dir, ["--result", path])),
  );
  expect([missing.exitCode, missing.decision.problems]).toEqual([3, ["shard 2/2 is missing"]]);
  expect([unreadable.exitCode, unreadable.stderr]).toEqual([2, expect.stringContaining("nothing.json")]);
});

test("the baseline is the nearest earlier state of the base branch that has a fit result", async () => {
  const dir = folder();
  const [first, second] = [commit(dir), commit(dir)];
  git(dir, "switch", "-qc", "merged");
  const side = commit(dir, { side: "" });
  git(dir, "switch", "-q", "main");
  git(dir, "merge", "-q", "--no-ff", "merged");
  const base = git(dir, "rev-parse", "HEAD");
  git(dir, "switch", "-qc", "change");
  const head = commit(dir);
  writeJson(dir, {
    "corpus/second.json": written(second.slice(0, 8), { A: "pass" }),
    "corpus/first.json": written(first, { A: "fail" }),
    "corpus/side.json": written(side, { A: "fail" }),
    "corpus/base.json": written(base, { A: "fail" }, { dirty: true }),
    "corpus/own.json": written(head, { A: "fail" }),
  });
  const { decision } = await judge(result(head, { A: "fail" }), dir);
  expect(decision).toMatchObject({ decision: "block", baseline: { commit: second.slice(0, 8), from: "ancestor" } });
  expect(decision.warnings[0]).toBe(
    "the stored result of the base commit is no baseline: it ran with uncommitted changes",
  );

  const own = await judge(result(head, { A: "fail" }), dir, { base: head });
  expect(own.decision.baseline.commit).toBe(second.slice(0, 8));
});

test("a result whose commit git does not know is a change, and the checkout tells its base", async () => {
  const dir = folder();
  const base = commit(dir);
  writeJson(dir, { "corpus/base.json": written(base, { A: "fail" }) });
  const outcome = async (own, options) => {
    const { decision, storedAt } = await judge(result(own, { A: "fail" }), dir, options);
    return [decision.decision, decision.baseline?.commit, storedAt];
  };
  expect(await outcome(undefined, { base })).toEqual(["pass", base, undefined]);
  expect(await outcome("unfetched")).toEqual(["block", undefined, undefined]);
  git(dir, "switch", "-qc", "change");
  commit(dir);
  expect(await outcome("unfetched")).toEqual(["pass", base, undefined]);
});

test("merged shards of the base branch are stored, and carry the history on", async () => {
  const dir = folder();
  const shards = (commit, A) => [
    result(commit, { A }, { shard: { index: 1, total: 2 } }),
    result(commit, { B: "pass" }, { shard: { index: 2, total: 2 } }),
  ];
  await judge(shards("c1", tried("fail", "pass")), dir, { onBaseBranch: true });
  const second = await judge(shards("c2", "pass"), dir, { onBaseBranch: true, base: "c1" });
  expect(second.result.history).toMatchObject({ A: { outcomes: "kp" }, B: { outcomes: "pp" } });
  await judge(shards("c3", "pass").slice(1), dir, { onBaseBranch: true, base: "c2" });
  expect(readdirSync(join(dir, "corpus"))).toHaveLength(2);
});

test("a corpus that cannot be read, or a base run of another commit, excuses nothing", async () => {
  const { actions, endedAt } = result("other", { A: "fail" });
  const candidate = result("pr", { A: "fail" }, { baseRun: { commit: "other", endedAt, actions } });
  const corpus = { read: () => Promise.reject(new Error("rate limit")) };
  const { decision } = await judge(candidate, folder(), { corpus, base: "base" });
  expect(decision.decision).toBe("block");
  expect(decision.warnings).toContain("cannot read the corpus: rate limit");
});

test("proof exits 0 from red to green, and 1 otherwise", async () => {
  const dir = writeJson(folder(), {
    "red.json": written("c1", { A: "fail" }),
    "green.json": written("c2", { A: "pass" }),
  });
  const proven = await testenv(dir, ["proof", "--red", "red.json", "--green", "green.json"]);
  expect([proven.exitCode, proven.stdout]).toEqual([
    0,
    expect.stringContaining("PROVEN 1 test went from red to green"),
  ]);
  const swapped = await testenvJson(dir, ["proof", "--red", "green.json", "--green", "red.json"]);
  expect([swapped.exitCode, swapped.json.problems[0]]).toEqual([1, "no test failed in the red run"]);
});
