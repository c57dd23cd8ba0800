import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, folder, git } from "../../support/repo.js";
import { gate, pullRequest, withActions, writeJson } from "./project.js";

const TWICE = { gate: { attempts: 2, repeatBudget: 0 } };
const reported = (run) => {
  const actions = [{ name: "unit", invoke: { run }, junit: "report.xml" }];
  return { ...withActions({}, { ...TWICE, phases: { test: { actions } } }), ".gitignore": "report.xml" };
};
const report = (message) =>
  `<testsuite><testcase name="old"><failure message="${message}"/></testcase><testcase name="fine"/></testsuite>`;

test("a command's failure is the same where only the base's own noise differs", async () => {
  const random = "$(od -An -N9 -tu1 /dev/urandom | tr -d ' ' | tr 0-9 g-p)";
  const actions = { noisy: `echo no user ${random}; false`, worse: "cat timeout; false", missing: "no-such-runner" };
  const { dir } = pullRequest({ ...withActions(actions, TWICE), timeout: "got 60s" }, { timeout: "got 5s" });
  const { classes, decision } = await gate(dir);
  expect(classes).toEqual({ noisy: "known-failure", worse: "regression", missing: "not-run" });
  expect(decision.tests[0].reason).toContain('but with "got 60s", and now with "got 5s"');
});

test.each([
  ["another error of the command", "cat lint; cp in.xml report.xml; false", "regression"],
  ["the tests after --bail", "cp in.xml report.xml; false --bail", "not-run"],
])("a known failure does not excuse %s", async (_, run, expected) => {
  const { dir } = pullRequest(
    { ...reported(run), "in.xml": report("no"), lint: "" },
    { lint: "a.ts(1,1): error TS1\n" },
  );
  const { classes } = await gate(dir, ["--retries", "0"]);
  expect(classes).toEqual({ unit: expected, "unit > old": "known-failure", "unit > fine": "pass" });
});

test.each([
  ["sh lint; a=$?; sh jest && exit $a", "regression", "sh lint failed"],
  ["sh jest && sh lint", "not-run", "later tests or commands did not run"],
])("a known failure does not excuse the silent command in %s", async (run, expected, reason) => {
  const files = { ...reported(run), jest: "cp in.xml report.xml; false", "in.xml": report("no"), lint: "true" };
  const { classes, decision } = await gate(pullRequest(files, { lint: "false" }).dir, ["--retries", "0"]);
  expect(classes).toEqual({ unit: expected, "unit > old": "known-failure", "unit > fine": "pass" });
  expect(decision.tests[0].reason).toContain(reason);
});

test("a second command that fails on the base too is a part of the known failure", async () => {
  const run = "sh lint; a=$?; sh jest && exit $a";
  const files = { ...reported(run), jest: "cp in.xml report.xml; false", "in.xml": report("no"), lint: "false" };
  expect((await gate(pullRequest(files, { "app.js": "" }).dir, ["--retries", "0"])).exitCode).toBe(0);
});

test("where the run's folder takes no more files, the gate decides, or says why it cannot", async () => {
  const spoiling = (run) => pullRequest(withActions({ A: "true" }), withActions({ A: run })).dir;
  const [decided, retried] = await Promise.all([
    gate(spoiling("mkdir .testenv/runs/{slot}/decision.json"), ["--retries", "0"]),
    gate(spoiling("touch .testenv/runs/{slot}/attempts; false")),
  ]);
  expect([decided.exitCode, retried.exitCode]).toEqual([0, 3]);
  expect(decided.decision.warnings.at(-1)).toContain("the decision could not be written");
  expect(retried.decision.problems[0]).toMatch(/attempt 2 could not start: cannot write the run's files: ENOTDIR/);
});

test("a stored result that has only signatures still excuses the same failure, and no other", async () => {
  const [dir, corpus] = [folder(), folder()];
  commit(dir, { ...reported("cp in.xml report.xml; false"), "in.xml": report("got 9") });
  await gate(dir, ["--corpus", corpus]);
  const [file] = readdirSync(corpus);
  const isNewField = (key) => ["failure", "otherErrors"].includes(key);
  const old = JSON.parse(readFileSync(join(corpus, file), "utf8"), (key, value) =>
    isNewField(key) ? undefined : value,
  );
  writeJson(corpus, { [file]: old });
  git(dir, "switch", "-qc", "change");
  commit(dir, { other: "" });
  const same = await gate(dir, ["--corpus", corpus]);
  expect([same.exitCode, same.result.baseRun]).toEqual([0, undefined]);
  commit(dir, { "in.xml": report("got nothing") });
  expect((await gate(dir, ["--corpus", corpus])).classes["unit > old"]).toBe("regression");
});

test("the change that repairs the base's setup is compared with the commit before the break", async () => {
  const dir = folder();
  const setup = { steps: [{ run: "sh build" }] };
  const sound = commit(dir, { ...withActions({ known: "false" }, { phases: { setup } }), build: "true" });
  commit(dir, { build: "false" });
  git(dir, "switch", "-qc", "change");
  commit(dir, { build: "true" });
  const { exitCode, decision } = await gate(dir, ["--retries", "0"]);
  expect([exitCode, decision.baseline.commit]).toEqual([0, sound]);
});

test("on the base branch, a break is seen in any of the commits that landed together", async () => {
  const [dir, corpus] = [folder(), folder()];
  commit(dir, { ...withActions({ A: "sh a" }), a: "true" });
  await gate(dir, ["--corpus", corpus]);
  commit(dir, { a: "false" });
  commit(dir, { other: "" });
  expect((await gate(dir, ["--corpus", corpus, "--retries", "0"])).classes).toEqual({ A: "regression" });
});

test("a stored failure that the base's run repeats costs no further run", async () => {
  const [dir, corpus] = [folder(), folder()];
  commit(dir, { ...reported("cp in.xml report.xml; false"), "in.xml": report("no") });
  await gate(dir, ["--corpus", corpus, "--retries", "0"]);
  git(dir, "switch", "-qc", "change");
  commit(dir, { "in.xml": report("no").replace('"fine"/>', '"fine"><failure/></testcase>') });
  const { classes, result } = await gate(dir, ["--corpus", corpus]);
  expect(classes).toEqual({ "unit > old": "known-failure", "unit > fine": "regression" });
  expect(result.events.filter(({ type }) => type === "base.start")).toHaveLength(1);
});
