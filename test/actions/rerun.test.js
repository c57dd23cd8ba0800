import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { selectorsOf } from "../../src/actions/junit/selectors.js";
import { literalGlob } from "../../src/manifest/quoting.js";
import { noEngine, testenvJson } from "../support/cli.js";
import { folder, manifest } from "../support/repo.js";
import { runActions } from "./suite.js";

const NAMES = ["adds", "breaks", `it's "$(touch made)" * \`x\` {slot}`];
/** Runs the cases that it is given, or all of them, and notes its arguments. */
const files = {
  "runner.cjs": `const fs = require("node:fs"), asked = process.argv.slice(2);
fs.appendFileSync("calls", JSON.stringify(asked) + "\\n");
const names = ${JSON.stringify(NAMES)}.filter((name) => asked.length === 0 || asked.includes(name));
const cases = names.map((name) => '<testcase name="' + name.replaceAll('"', "&quot;") + '">' + (name === "breaks" ? "<failure/>" : "") + "</testcase>");
fs.writeFileSync("junit.xml", "<testsuite>" + cases.join("") + "</testsuite>");
process.exit(names.includes("breaks") ? 1 : 0);`,
};

async function only(globs, rerun) {
  const unit = { invoke: { run: "node runner.cjs" }, junit: "junit.xml", rerun };
  const ran = await runActions({ unit }, { files, args: globs.flatMap((glob) => ["--only", `unit > ${glob}`]) });
  const calls = readFileSync(join(ran.dir, "calls"), "utf8").trim().split("\n").map(JSON.parse);
  return {
    calls,
    told: ran.told.unit,
    cases: ran.action("unit").tests.map(({ name }) => name),
    warnings: ran.warnings,
  };
}

test("--only runs cases by rerun, whose names stay text", async () => {
  expect(await only(["adds", literalGlob(NAMES[2])], "node runner.cjs {tests}")).toEqual({
    calls: [["adds", NAMES[2]]],
    told: "pass",
    cases: ["adds", NAMES[2]],
    warnings: [],
  });
});

test("what rerun does not or cannot run, the whole command does", async () => {
  const [missed, glob, none, secondShell, unknown] = await Promise.all([
    only(["breaks"], "node runner.cjs adds # {tests}"),
    only(["ad*"], "node runner.cjs {tests}"),
    only(["adds"]),
    only([literalGlob(NAMES[2])], "sh -c 'node runner.cjs {tests}'"),
    only(["absent"], "node runner.cjs {tests}"),
  ]);
  expect(missed).toEqual({
    calls: [["adds"], []],
    told: "fail: 1 of 1 cases failed: breaks",
    cases: ["breaks"],
    warnings: ["rerun did not run breaks, so the whole command ran"],
  });
  for (const each of [glob, none]) expect(each).toEqual({ calls: [[]], told: "pass", cases: ["adds"], warnings: [] });
  expect(secondShell).toMatchObject({
    calls: [[]],
    warnings: [expect.stringContaining("{tests} stands in a script for a second shell")],
  });
  expect(unknown.told).toMatch(/^error: no case matches "absent". Its cases: adds, breaks/);
});

test("more names than a command line holds are run by the whole command", async () => {
  const glob = (index) => `${index}${"x".repeat(1000)}`;
  const { calls } = await only(
    Array.from({ length: 70 }, (_, index) => glob(index)),
    "node runner.cjs {tests}",
  );
  expect(calls).toEqual([[]]);
});

test("a pattern matches its case's titles however a runner joins them, and no longer title", () => {
  const title = fc
    .string({ minLength: 1 })
    .map((text) => text.trim())
    .filter((text) => text !== "" && !text.includes(">"));
  const property = fc.property(fc.array(title, { minLength: 1, maxLength: 4 }), (titles) => {
    const { pattern, files } = selectorsOf([["a.test.js", ...titles].join(" > ")], () => undefined);
    expect(files).toEqual(["a.test.js"]);
    for (const joined of [titles.join(" "), titles.join(" > "), titles.at(-1)])
      expect(joined).toMatch(new RegExp(pattern));
    expect(`${titles.join(" ")} é`).not.toMatch(new RegExp(pattern));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("rerun and split are refused where they could not work", async () => {
  const invoke = { run: "true" };
  const actions = [
    { name: "a", invoke, rerun: "x {tests}" },
    { name: "b", invoke, junit: "r.xml", rerun: "x" },
    { name: "c", invoke: { sequence: [{ name: "s", invoke }] }, junit: "r.xml", rerun: "x {tests}" },
    { name: "d", invoke, split: true },
  ];
  const { json } = await testenvJson(folder(manifest({ phases: { test: { actions } } })), ["validate"], {
    env: noEngine,
  });
  expect(json.errors.map(({ message }) => message)).toEqual(
    ["needs `junit`", "must hold {tests}", "is a sequence", "needs {shard}"].map((words) =>
      expect.stringContaining(words),
    ),
  );
});
