import fc from "fast-check";
import { expect, test } from "vitest";
import { deal } from "../../../src/gate/decision/deal.js";
import { commit, folder, git } from "../../support/repo.js";
import { written } from "../results.js";
import { gate, pullRequest, withActions, writeJson } from "./project.js";

const namesOf = ({ result }) => result.actions.map(({ name }) => name).join("");

test("dealing gives each action to one shard, and no shard more than an even share and one action", () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 9999 }), { minLength: 1 }),
    fc.integer({ min: 1, max: 8 }),
    (all, total) => {
      const actions = all.map((ms, at) => ({ name: `t${at}`, ms }));
      const times = new Map(actions.map(({ name, ms }) => [name, ms]));
      const shards = Array.from({ length: total }, (_, at) => deal(actions, { index: at + 1, total }, times));
      const sum = (some) => some.reduce((ms, action) => ms + action.ms, 0);
      expect(new Set(shards.flat()).size).toBe(shards.flat().length);
      expect(shards.flat()).toHaveLength(all.length);
      expect(Math.max(...shards.map(sum))).toBeLessThanOrEqual(sum(actions) / total + Math.max(...all));
    },
  );
  fc.assert(property, { seed: 1 });
});

test("the shard that a split suite leaves idle gets the other actions", () => {
  const actions = [{ name: "unit", split: true }, { name: "a" }, { name: "b" }];
  const times = new Map([
    ["unit", [900, 100]],
    ["a", 300],
    ["b", 300],
  ]);
  expect([1, 2].map((index) => deal(actions, { index, total: 2 }, times).length)).toEqual([1, 3]);
});

test("jobs deal alike while the corpus grows, and an action that falls between them is an error", async () => {
  const { dir, base } = pullRequest(withActions({ a: "true", b: "true", c: "true", d: "true" }), { README: "x" });
  const stored = (slow, more) => {
    const actions = [..."abcd"].map((name) => [name, { status: "pass", durationMs: name === slow ? 9000 : 100 }]);
    return written(base, Object.fromEntries(actions), { repo: "gated", ...more });
  };
  const corpus = writeJson(folder(), { "old.json": stored("a"), "newer.json": stored("b") });
  const first = await gate(dir, ["--shard", "1/2", "--corpus", corpus]);
  writeJson(corpus, { "meanwhile.json": stored("c", { endedAt: new Date(Date.now() + 1000).toISOString() }) });
  const [second, unread] = await Promise.all([
    gate(dir, ["--shard", "2/2", "--corpus", corpus]),
    gate(dir, ["--shard", "2/2"]),
  ]);
  expect([first, second, unread].map(namesOf)).toEqual(["b", "acd", "bd"]);

  const judge = ({ output }) => gate(dir, ["--corpus", corpus, "--result", first.output, output]);
  const [whole, holed] = await Promise.all([judge(second), judge(unread)]);
  expect(whole.decision).toMatchObject({ decision: "pass", problems: [] });
  expect(whole.result.shard).toBeUndefined();
  expect(holed.decision).toMatchObject({
    decision: "error",
    problems: [expect.stringContaining("no shard ran a, c:")],
  });
});

test("a split suite's cases are merged, and a known failure in one shard hides nothing in another", async () => {
  const report = (...cases) => `<testsuite name="s">${cases.join("")}</testsuite>`;
  const one = (file, name, inner = "") => `<testcase classname="c" file="${file}" name="${name}">${inner}</testcase>`;
  const unit = {
    name: "unit",
    split: true,
    invoke: { run: "cp {shard}-of-{shards}.xml out.xml; . ./{shard}.sh" },
    junit: "out.xml",
  };
  const dir = folder();
  commit(dir, {
    ...withActions({}, { gate: { attempts: 1, baseRun: false }, phases: { test: { actions: [unit] } } }),
    ...{ ".gitignore": "out.xml", "a.js": "a", "b.js": "b", "1.sh": "exit 1", "2.sh": "", "3.sh": "" },
    "1-of-3.xml": report(one("a.js", "adds", "<failure/>")),
    "2-of-3.xml": report(one("b.js", "adds"), one("b.js", "ships")),
    "3-of-3.xml": report(),
  });
  const corpus = folder();
  const sharded = async () => {
    const shards = [];
    // They share a folder.
    for (const index of [1, 2, 3]) shards.push(await gate(dir, ["--shard", `${index}/3`, "--corpus", corpus]));
    return { shards, merged: await gate(dir, ["--corpus", corpus, "--result", ...shards.map(({ output }) => output)]) };
  };
  const main = await sharded();
  const [action, other] = main.merged.result.actions;
  expect(other).toBeUndefined();
  expect(action.tests.map(({ name }) => name)).toEqual(["c > adds [a.js]", "c > adds [b.js]", "c > ships"]);
  expect(action.shardMs).toHaveLength(3);

  git(dir, "switch", "-qc", "change");
  commit(dir, { README: "x" });
  const clean = await sharded();
  expect([...clean.shards, clean.merged].map(({ decision }) => decision.decision)).toEqual(Array(4).fill("pass"));
  expect(Object.values(clean.merged.classes)).toEqual(["known-failure", "pass", "pass"]);

  commit(dir, { "2.sh": "exit 2" });
  expect((await sharded()).merged.decision.decision).toBe("block");
});

test("a suite's files are dealt by the times of their cases, and one that falls between shards blocks", async () => {
  const run = "{ echo '<testsuite>'; cat {files}; echo '</testsuite>'; } > out.xml";
  const unit = { name: "unit", split: { files: "t/*" }, invoke: { run }, junit: "out.xml" };
  const times = { "t/a $x": 1, "t/b": 9, "t/c": 1 };
  const files = Object.entries(times).map(([file, time]) => [
    file,
    `<testcase name="${file}" file="${file}" time="${time}"/>`,
  ]);
  const dir = folder();
  commit(dir, {
    ...withActions({}, { phases: { test: { actions: [unit] } } }),
    ...Object.fromEntries(files),
    ".gitignore": "out.xml",
  });
  const corpus = folder();
  await gate(dir, ["--corpus", corpus]);
  const shards = [];
  for (const flags of [["1/2", "--corpus", corpus], ["2/2", "--corpus", corpus], ["2/2"], ["4/4"]])
    shards.push(await gate(dir, ["--shard", ...flags]));
  const ran = shards.map(({ result }) => result.actions[0].tests.map(({ name }) => name));
  expect(ran).toEqual([["t/b"], ["t/a $x", "t/c"], ["t/b"], []]);
  expect(shards[3].exitCode).toBe(0);
  const [whole, holed] = await Promise.all(
    [1, 2].map((at) => gate(dir, ["--result", shards[0].output, shards[at].output])),
  );
  expect(whole.exitCode).toBe(0);
  expect(holed.exitCode).toBe(1);
  expect(holed.result.actions[0].reason).toContain("no shard ran 2 files");
});
