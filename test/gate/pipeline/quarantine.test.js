import { expect, test } from "vitest";
import { testenv } from "../../support/cli.js";
import { gate, pullRequest, withActions } from "./project.js";

const entry = { test: "pay*", reason: "the sandbox is down", until: "2999-01-01" };
const project = (quarantine, pays = "sh check") =>
  withActions({ pays, ships: "true" }, { gate: { attempts: 1, quarantine } });

test("a test in quarantine is shown and does not block, until its last day", async () => {
  const broken = (quarantine) => pullRequest({ ...project(quarantine), check: "true" }, { check: "false" }).dir;
  const [held, ended] = await Promise.all([gate(broken([entry])), gate(broken([{ ...entry, until: "2020-01-01" }]))]);
  expect(held).toMatchObject({ exitCode: 0, classes: { pays: "quarantined" } });
  expect(held.stderr).toContain("in quarantine until 2999-01-01: the sandbox is down");
  expect(ended).toMatchObject({
    exitCode: 1,
    decision: { warnings: ['the quarantine of "pay*" ended on 2020-01-01'] },
  });
});

test("a change's own quarantine holds only when it edits nothing but the manifest", async () => {
  const base = { ...project(undefined), check: "true" };
  const alone = pullRequest(base, project([entry], "false"));
  const [own, withCode] = await Promise.all([
    gate(alone.dir),
    gate(pullRequest(base, { ...project([entry]), check: "false" }).dir),
  ]);
  expect([own, withCode].map(({ classes }) => classes.pays)).toEqual(["quarantined", "regression"]);
  const { stdout } = await testenv(alone.dir, ["report", own.output, "--format", "markdown", "--base", "main"]);
  expect(stdout).toMatch(/broke nothing outside the quarantine.*### In quarantine.*`pays`.*the sandbox is down/s);
});
