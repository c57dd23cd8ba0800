import { expect, test } from "vitest";
import { baselineFrom } from "../../../src/gate/decision/baseline.js";
import { decide, historyUnderNewNames } from "../../../src/gate/decision/decide.js";
import { Diff } from "../../../src/gate/decision/diff.js";
import { settingsFrom } from "../../../src/gate/decision/settings.js";
import { patchBetween } from "../../../src/host/git-changes.js";
import { commit, folder, git } from "../../support/repo.js";
import { classes, result, suite } from "../results.js";

/** Git's own diff between two sets of files. */
async function diffOf(before, after) {
  const dir = folder();
  const from = commit(dir, before);
  git(dir, "rm", "-rq", ".");
  return Diff.parse((await patchBetween({ cwd: dir }, from, commit(dir, after))).patch);
}

const baseData = (before, diff, history = new Map()) => {
  const baseline = baselineFrom(result("base", { unit: suite(before) }), "base");
  return { baseline, history, settings: settingsFrom(), diffSince: () => diff };
};
const judge = (before, now, diff) => classes(decide(result("pr", { unit: suite(now) }), baseData(before, diff)));
const failsAt = (frame) => ({ status: "fail", signature: frame, failure: { text: "500 != 200", frames: [frame] } });

const source = "it('reads', () => {\n  check(a);\n  check(b);\n});\nit('writes', () => {});\n";

test("a known failure is followed into a moved file and past added lines, but not to another check", async () => {
  const diff = await diffOf({ "é a.js": source }, { "new/b.js": `// why\n${source}` });
  const before = { "é a.js > reads": failsAt("é a.js:3") };
  const [same, other] = [4, 3].map((line) => ({ "new/b.js > reads": failsAt(`new/b.js:${line}`) }));
  expect(judge(before, same, diff)).toEqual({ "unit > new/b.js > reads": "known-failure" });
  expect(judge(before, other, diff)).toEqual({ "unit > new/b.js > reads": "regression" });

  const history = new Map([["unit > é a.js > reads", { outcomes: "pf" }]]);
  const carried = historyUnderNewNames(result("pr", { unit: suite(same) }), baseData(before, diff, history));
  expect(carried.get("unit > new/b.js > reads")).toEqual({ outcomes: "pf" });
});

test("a known failure whose message names its module is followed when the module is renamed", async () => {
  const diff = await diffOf({ "shop.py": source }, { "store.py": source });
  const saying = (text) => ({ reads: { status: "fail", failure: { text } } });
  const before = saying("assert shop.name == 'shop'");
  expect(judge(before, saying("assert store.name == 'shop'"), diff)).toEqual({ "unit > reads": "known-failure" });
  expect(judge(before, saying("assert store.name == 'store'"), diff)).toEqual({ "unit > reads": "regression" });
});

test("a command that breaks is not said to have passed where cases of it failed", () => {
  const broken = result("pr", { unit: { status: "error" } });
  const [{ reason }] = decide(broken, baseData({ reads: "fail" })).tests;
  expect(reason).toBe("failed; at the baseline only cases of it failed");
});

test.each([
  ["deleted", source.replace(/it\('writes.*/, ""), undefined, "removed"],
  ["commented out", source.replace("it('writes", "// it('writes"), undefined, "removed"],
  ["marked to be skipped", source.replace("it('writes", "it.skip('writes"), "skip", "removed"],
  ["left out by .only", source.replace("it('reads", "it.only('reads"), undefined, "not-run"],
  ["skipped by .only", source.replace("it('reads", "it.only('reads"), "skip", "not-run"],
  ["cut off by an exit", source.replace("it('writes", "process.exit();\nit('writes"), undefined, "not-run"],
])("a test that is %s", async (_, edited, writes, expected) => {
  const diff = await diffOf({ "a.js": source }, { "a.js": edited });
  const judged = judge({ reads: "pass", writes: "pass" }, { reads: "pass", ...(writes && { writes }) }, diff);
  expect(judged).toEqual({ "unit > reads": "pass", "unit > writes": expected });
});

test("a deleted row of a table is removed, and a name that differs in every run is the same test", async () => {
  const diff = await diffOf({ "rows.csv": "oslo\nrome\n" }, { "rows.csv": "oslo\n" });
  const before = { "ships to oslo": "pass", "ships to rome": "pass", first: "pass", "greets user kim": "pass" };
  expect(judge(before, { "ships to oslo": "pass", first: "pass", "greets user lee": "pass" }, diff)).toEqual({
    "unit > ships to oslo": "pass",
    "unit > ships to rome": "removed",
    "unit > first": "pass",
    "unit > greets user lee": "pass",
  });
});
