import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { commit, folder, git, write } from "../../support/repo.js";
import { failsAtFirst, gate, pullRequest, withActions } from "./project.js";

test("a corpus fills on the base branch, and then tells a regression from a known failure and a flake", async () => {
  const corpus = folder();
  const dir = folder();
  const actions = { A: "cat a", B: "cat b", known: "cat nothing", flaky: "sh flaky" };
  const base = commit(dir, { ...withActions(actions, { gate: { attempts: 2 } }), b: "", flaky: "true" });
  const onMain = await gate(dir, ["--corpus", corpus]);
  expect(onMain.attempts).toEqual({ A: 2, B: 1, known: 2, flaky: 1 });
  expect(onMain.result.history).toMatchObject({ A: { outcomes: "f" }, B: { outcomes: "p" } });
  expect(onMain.stderr).toContain("stored as a baseline");

  git(dir, "switch", "-qc", "change");
  git(dir, "rm", "-q", "b");
  commit(dir, { a: "", flaky: failsAtFirst(1) });
  const { exitCode, decision, classes, attempts, stderr } = await gate(dir, ["--corpus", corpus]);
  expect(classes).toEqual({ A: "fixed", B: "regression", known: "known-failure", flaky: "flaky" });
  expect(attempts).toEqual({ A: 1, B: 2, known: 1, flaky: 2 });
  expect([exitCode, decision.decision, decision.baseline]).toMatchObject([1, "block", { commit: base, from: "base" }]);
  expect(stderr).toContain(
    "✗ regression    B (failed all 2 attempts; passed at the baseline, and on the base just now)",
  );
  expect(stderr).toContain("GATE BLOCKED 1 regression, 1 flaky, 1 known failure, 1 fixed; compared with the base");
  expect(readdirSync(corpus)).toHaveLength(1);
});

test("the settings are the base commit's", async () => {
  const { dir } = pullRequest(
    withActions({ A: "cat a", B: "true" }, { gate: { attempts: 2, baseRun: false } }),
    withActions({ A: "cat a" }, { gate: { attempts: 9, baseRun: true } }),
  );
  const { decision, attempts } = await gate(dir);
  expect([decision.baseline, attempts]).toEqual([null, { A: 2 }]);
});

test("what main broke after the change left it excuses nothing", async () => {
  const corpus = folder();
  const { dir, base } = pullRequest({ ...withActions({ B: "sh b" }), b: "true" }, { b: "false" });
  git(dir, "switch", "-q", "main");
  commit(dir, { b: "false", other: "" });
  await gate(dir, ["--corpus", corpus, "--retries", "0"]);
  git(dir, "switch", "-q", "change");
  const { classes, decision } = await gate(dir, ["--corpus", corpus, "--base", "main", "--retries", "0"]);
  expect([classes, decision.baseline.commit]).toEqual([{ B: "regression" }, base]);
});

test("uncommitted changes are judged against the commit under them, and never stored", async () => {
  const [dir, corpus] = [folder(), folder()];
  commit(dir, { ...withActions({ A: "sh a" }), a: "false" });
  const head = commit(dir, { a: "true" });
  write(dir, { a: "false" });
  const { classes, decision } = await gate(dir, ["--corpus", corpus, "--retries", "0"]);
  expect([classes, decision.baseline.commit, readdirSync(corpus)]).toEqual([{ A: "regression" }, head, []]);
});

test("a base that names nothing is bad usage", async () => {
  const { dir } = pullRequest(withActions({ A: "true" }));
  const { exitCode, stderr } = await gate(dir, ["--base", "mian"]);
  expect([exitCode, stderr]).toEqual([2, "error: --base mian names no commit or branch, here or at origin"]);
});

test("outside git it still runs, and says why there is no baseline", async () => {
  const { exitCode, decision } = await gate(folder(withActions({ A: "true" })));
  expect([exitCode, decision.warnings]).toEqual([0, [expect.stringContaining("--base")]]);
});
