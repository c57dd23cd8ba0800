import { describe, expect, test } from "vitest";
import { distrustBaseRun } from "../../../src/gate/decision/baseline.js";
import { compareRuns } from "../../../src/gate/decision/compare.js";
import { carriedHistory, historyOf } from "../../../src/gate/decision/history.js";
import { classes, phase, result, tried, written } from "../results.js";

const candidate = () => written("pr", { A: "fail" });
const ancestry = { base: ["base", "parent", "grandparent"] };

describe("the baseline", () => {
  test("is the base that was tested, not what main did afterwards", () => {
    const stored = [written("base", { A: "pass" }), written("later", { A: "fail" })];
    expect(compareRuns(candidate(), stored, ancestry)).toMatchObject({
      decision: "block",
      baseline: { commit: "base", from: "base" },
    });
  });

  test("is the newest result of the nearest ancestor", () => {
    const stored = [written("parent", { A: "pass" }), written("parent", { A: "fail" }), written("grandparent", {})];
    expect(compareRuns(candidate(), stored, ancestry)).toMatchObject({
      decision: "pass",
      baseline: { commit: "parent", from: "ancestor" },
    });
  });

  test.each([
    { commit: "pr" },
    { dirty: true },
    { selection: { tags: ["fast"] } },
    { shard: { index: 1, total: 2 } },
    { runClass: "adhoc" },
    { interrupted: true },
    { phases: [phase("launch", "fail")] },
    { repo: "other" },
    { profile: "full" },
    { params: { db: "16" } },
    { manifest: "api/.testenv/manifest.yaml" },
  ])("is never a result with %j", (flaw) => {
    const decision = compareRuns(candidate(), [written("base", { A: "fail" }, flaw)], { base: ["pr", "base"] });
    expect(decision).toMatchObject({ decision: "block", baseline: null });
  });

  test("may spell out what the candidate leaves to defaults", () => {
    const defaults = { profile: "default", params: {}, manifest: ".testenv/manifest.yaml", selection: {} };
    expect(compareRuns(candidate(), [written("base", { A: "fail" }, defaults)]).decision).toBe("pass");
    expect(compareRuns(candidate(), [written(undefined, { A: "fail" })]).decision).toBe("pass");
  });

  test("may be stored as shards", () => {
    const shard = (index, actions) => written("base", actions, { shard: { index, total: 2 } });
    const decision = compareRuns(candidate(), [shard(1, { A: "fail" }), shard(2, { B: "pass" })]);
    expect(classes(decision)).toEqual({ A: "known-failure", B: "removed" });
  });
});

describe("a base run on the spot", () => {
  const base = { commit: "base", committedAt: Date.parse("2025-01-01T12:00:00Z") };
  const using = (image) => result("base", { A: "fail" }, { slot: "s1ot", images: [{ name: "app:latest", ...image }] });

  test.each([
    { name: "app:s1ot", built: false, createdAt: "2025-02-01T00:00:00Z" },
    { built: true, createdAt: "2025-02-01T00:00:00Z" },
    { built: false, createdAt: "2025-01-01T12:00:00.5Z" },
  ])("is evidence with the image %j", (image) => {
    expect(distrustBaseRun(using(image), base)).toBeUndefined();
  });

  test.each([{ built: false, createdAt: "2025-01-01T12:00:01Z" }, { built: false }])("is none with %j", (image) => {
    expect(distrustBaseRun(using(image), base)).toMatch(/app:latest/);
  });

  test("is none when it failed before its tests", () => {
    const failed = result("base", {}, { phases: [phase("setup", "fail")] });
    expect(distrustBaseRun(failed, base)).toBe("it did not get through its tests");
  });
});

describe("history", () => {
  const flakyRuns = () => ["pass", tried("fail", "pass"), "pass"].map((A, index) => written(`c${index}`, { A }));

  test("never excuses a known flake that now fails every attempt", () => {
    const decision = compareRuns(written("pr", { A: tried("fail", "fail", "fail", "fail", "fail") }), flakyRuns());
    expect(decision).toMatchObject({ decision: "block", tests: [{ class: "regression", outcomes: "pkp" }] });
  });

  test("says whether it knew of a flake", () => {
    const { tests } = compareRuns(written("pr", { A: tried("fail", "pass"), B: tried("fail", "pass") }), flakyRuns());
    expect(tests.map(({ reason }) => reason)).toEqual([
      "failed 1 of 2 attempts; known to be flaky: it failed in 1 of its last 3 runs",
      "failed 1 of 2 attempts; history shows no such flake",
    ]);
  });

  test("rolls on from run to run, so the newest alone holds the last 100 outcomes", () => {
    const runs = Array.from({ length: 130 }, (_, index) => result(`c${index}`, { A: index % 7 ? "pass" : "fail" }));
    let newest = [];
    for (const run of runs) newest = [{ ...run, history: carriedHistory(historyOf(newest), run) }];
    expect(historyOf(newest).get("A").outcomes).toHaveLength(100);
    expect(historyOf(newest)).toEqual(historyOf(runs));
  });

  test("forgets a deleted test, but not because a launch failed", () => {
    const before = historyOf([result("c1", { A: "pass", B: "pass" })]);
    expect(Object.keys(carriedHistory(before, result("c2", { A: "pass" })))).toEqual(["A"]);
    const failedLaunch = result("c2", {}, { phases: [phase("launch", "fail")] });
    expect(Object.keys(carriedHistory(before, failedLaunch))).toEqual(["A", "B"]);
  });

  test("counts a result that is stored twice once", () => {
    const run = result("c1", { A: "pass" });
    expect(historyOf([run, { ...run }]).get("A").outcomes).toBe("p");
  });

  test("warns of a test that got much slower, and not of noise", () => {
    const took = (...times) => Object.fromEntries(times.map((durationMs, n) => [n, { status: "pass", durationMs }]));
    const stored = [took(200, 5, 2000), took(60_000, 5, 2000), took(200, 5, 2000)].map((each, n) =>
      written(`c${n}`, each),
    );
    expect(compareRuns(written("pr", took(4000, 500, 4000)), stored)).toMatchObject({
      decision: "pass",
      warnings: ['"0" got much slower: it took 4000 ms, and usually takes 256 ms'],
    });
  });
});
