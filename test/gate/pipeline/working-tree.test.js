import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder, git, write } from "../../support/repo.js";
import { failsAtFirst, gate, pullRequest, withActions } from "./project.js";

const ONCE = ["--retries", "0"];
const ignored = { ".gitignore": ".env\nnode_modules\ndist\ntmp\ndata.db\n" };

describe("the base run", () => {
  test("has .env and the dependencies, and a workspace's link leads to its own package", async () => {
    const actions = { known: "cat .env node_modules/tool/a; false", linked: "grep -q good node_modules/@shop/lib/a" };
    const { dir } = pullRequest({ ...withActions(actions), ...ignored, "lib/a": "good" }, { "lib/a": "bad" });
    write(dir, { ".env": "A=1\n", "node_modules/tool/a": "tool" });
    mkdirSync(join(dir, "node_modules/@shop"));
    symlinkSync(join(dir, "lib"), join(dir, "node_modules/@shop/lib"));
    expect((await gate(dir, ONCE)).classes).toEqual({ known: "known-failure", linked: "regression" });
  });

  test.each([
    ["dist", { source: "2" }, "it may have been built from this change"],
    ["node_modules", { "package-lock.json": "{}" }, "this change edits package-lock.json"],
  ])("excuses nothing when it had to go without %s", async (name, change, why) => {
    const { dir } = pullRequest({ ...withActions({ A: `grep -qs good ${name}/a` }), ...ignored }, change);
    write(dir, { [`${name}/a`]: "bad" });
    const { exitCode, decision } = await gate(dir, ONCE);
    expect([exitCode, decision.warnings]).toEqual([1, [expect.stringContaining(`it had no ${name}, since ${why}`)]]);
  });

  test("does not overrule a stored pass when it went without a file that the tests read", async () => {
    const corpus = folder();
    const { dir } = pullRequest({ ...withActions({ A: "grep -qs good data.db" }), ...ignored }, { source: "2" });
    git(dir, "switch", "-q", "main");
    write(dir, { "data.db": "good" });
    await gate(dir, ["--corpus", corpus]);
    git(dir, "switch", "-q", "change");
    write(dir, { "data.db": "bad" });
    expect((await gate(dir, [...ONCE, "--corpus", corpus])).classes).toEqual({ A: "regression" });
  });

  test("excuses nothing when its program is a link to the change", async () => {
    const { dir } = pullRequest({ ...withActions({ A: "shop" }), cli: "true" }, { cli: "false" });
    const bin = folder();
    chmodSync(join(dir, "cli"), 0o755);
    symlinkSync(join(dir, "cli"), join(bin, "shop"));
    const { exitCode, stderr } = await gate(dir, ONCE, { PATH: `${bin}:${process.env.PATH}` });
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("the program shop is a link to this change")]);
  });

  test("does not get a file that the change has yet to commit", async () => {
    const { dir } = pullRequest(withActions({ A: "! ls *.js" }));
    write(dir, { "new.js": "" });
    expect((await gate(dir, ONCE)).classes).toEqual({ A: "regression" });
  });
});

test("retries start from the files that were there, and every file stays where it is", async () => {
  const actions = {
    firstRun: "[ -d tmp ] || { mkdir tmp; false; }",
    flaky: `grep -q seed data.db && grep -q edited notes && echo used > data.db && ${failsAtFirst(2)}`,
  };
  const { dir } = pullRequest({ ...withActions(actions, { gate: { baseRun: false } }), ...ignored, notes: "" });
  write(dir, { "data.db": "seed", notes: "edited" });
  expect((await gate(dir)).classes).toEqual({ firstRun: "new-failure", flaky: "flaky" });
  const contents = ["data.db", "notes"].map((name) => readFileSync(join(dir, name), "utf8"));
  expect([existsSync(join(dir, "tmp")), ...contents]).toEqual([true, "used\n", "edited"]);
});
