import { describe, expect, test } from "vitest";
import { mergeAttempt } from "../../../src/gate/decision/attempts.js";
import { compareRuns } from "../../../src/gate/decision/compare.js";
import { retryFailures } from "../../../src/gate/decision/retry.js";
import { classes, failing, phase, result, suite, tried, written } from "../results.js";

test("--retries runs only the failed cases, and gives the actions that a failure stopped their turn", async () => {
  const first = result("pr", { A: suite({ a: "fail", b: "pass" }), B: { status: "skip", skipped: "stopped" } });
  const merged = await retryFailures(first, 1, async (rerun) => {
    expect(rerun).toEqual({ actions: ["A", "B"], cases: { A: ["a"] } });
    return result("pr", { A: suite({ a: "pass" }, { partial: true }), B: "pass" });
  });
  expect(merged).toMatchObject({ verdict: "pass", phases: [{ status: "pass" }] });
  expect(merged.actions.map(({ attempts }) => attempts?.length)).toEqual([2, undefined]);
});

describe("merging attempts", () => {
  test("keeps why the first one failed", () => {
    const first = result("pr", { A: failing("x", { reason: "status 500", evidenceRef: "evidence/a.json" }) });
    const [action] = mergeAttempt(first, result("pr", { A: "pass" })).actions;
    expect(action.reason).toBeUndefined();
    expect(action.attempts[0]).toMatchObject({ status: "fail", reason: "status 500", evidenceRef: "evidence/a.json" });
  });

  test("takes cases that fail in turn for flaky, and one that always fails for broken", () => {
    const attempt = (cases) => result("pr", { unit: suite(cases) });
    const merged = mergeAttempt(
      attempt({ a: "fail", b: "pass", c: "fail" }),
      attempt({ a: "pass", b: "fail", c: "fail" }),
    );
    expect(classes(compareRuns(merged))).toEqual({
      "unit > a": "flaky",
      "unit > b": "flaky",
      "unit > c": "new-failure",
    });
  });

  test("does not take a case that a retry left out for passed", () => {
    const attempt = (cases) => result("pr", { unit: suite(cases) });
    const merged = mergeAttempt(attempt({ a: "fail", b: "pass" }), attempt({ b: "pass" }));
    expect(compareRuns(merged).decision).toBe("block");
  });

  test("keeps a check that failed only in the retry", () => {
    const teardown = (status) => ({
      phases: [
        phase("test", "pass"),
        phase("teardown", status, { isolationChecks: [{ check: "noSecretResidue", status }] }),
      ],
    });
    const merged = mergeAttempt(
      result("pr", { A: "fail" }, teardown("pass")),
      result("pr", { A: "pass" }, teardown("fail")),
    );
    expect([merged.verdict, compareRuns(merged).decision]).toEqual(["fail", "block"]);
  });

  test("ignores a test-phase assertion in a retry that stopped short of the last action", () => {
    const unmet = { phases: [phase("test", "fail", { assertions: [{ type: "path_exists", status: "fail" }] })] };
    expect(mergeAttempt(result("pr", { A: "fail", B: "pass" }), result("pr", { A: "pass" }, unmet)).verdict).toBe(
      "pass",
    );
  });
});

describe("merging shards", () => {
  const shard = (index, actions, more) => written("pr", actions, { shard: { index, total: 3 }, ...more });
  const base = written("base", { A: "pass", B: "pass", C: "pass" });

  test("judges them as one, an empty one too", () => {
    const decision = compareRuns([shard(3, {}), shard(1, { A: "pass" }), shard(2, { B: "pass" })], base);
    expect([decision.decision, classes(decision)]).toEqual(["pass", { A: "pass", B: "pass", C: "removed" }]);
  });

  test("is an error when one is missing, and its tests are not called removed", () => {
    const decision = compareRuns([shard(1, { A: "pass" }), shard(3, { C: "pass" })], base);
    expect(decision).toMatchObject({ decision: "error", problems: ["shard 2/3 is missing"] });
    expect(classes(decision)).toEqual({ A: "pass", C: "pass" });
  });

  test("counts the latest of a repeated shard", () => {
    const [early, late] = [shard(2, { B: "fail" }), shard(2, { B: "pass" })];
    expect(compareRuns([late, shard(1, { A: "pass" }), shard(3, { C: "pass" }), early], base).decision).toBe("pass");
  });

  test.each([{ commit: "other" }, { profile: "full" }, { shard: { index: 2, total: 2 } }])("refuses %j", (odd) => {
    const decision = compareRuns([shard(2, { B: "pass" }, odd), shard(1, { A: "pass" }), shard(3, { C: "pass" })]);
    expect(decision.decision).toBe("error");
    expect(decision.problems[0]).toMatch(/not of one run/);
  });

  test.each([
    [{ phases: [phase("test", "pass", { isolationChecks: [{ check: "x", status: "fail" }] })] }, "block"],
    [{ phases: [phase("test", "fail")] }, "block"],
    [{ verdict: "error" }, "error"],
  ])("keeps one shard's %j", (flaw, decision) => {
    const known = shard(1, { A: "fail" });
    const shards = [known, shard(2, { B: "pass" }, flaw), shard(3, { C: "pass" })];
    expect(compareRuns(shards, written("base", { A: "fail" })).decision).toBe(decision);
  });
});

test("a failure outranks an action's error after a retry, as it does in a single run", () => {
  const attempt = () => result("pr", { A: "error", B: "fail" });
  expect(mergeAttempt(attempt(), attempt())).toMatchObject({ verdict: "fail", phases: [{ status: "fail" }] });
});

test("a shard that runs some cases again still accounts for the files that it was dealt", () => {
  const shard = (index, file, status) => {
    const marks = { split: true, partial: true, dealtFiles: { dealt: [file], total: 2 } };
    return result("pr", { unit: suite({ [file]: status }, marks) }, { shard: { index, total: 2 } });
  };
  const retried = mergeAttempt(shard(1, "a", "fail"), shard(1, "a", "pass"), {
    actions: ["unit"],
    cases: { unit: ["a"] },
  });
  expect(compareRuns([retried, shard(2, "b", "pass")]).decision).toBe("pass");
  expect(compareRuns([retried, shard(2, "a", "pass")]).tests[0]).toMatchObject({
    blocking: true,
    reason: expect.stringContaining("no shard ran 1 file"),
  });
});

test("a flake in one shard does not hide a lasting failure of the same command in another", () => {
  const shards = [tried("fail", "pass", "fail"), tried("fail", "fail")].map((action, at) =>
    result("pr", { unit: { ...action, split: true } }, { shard: { index: at + 1, total: 2 } }),
  );
  expect(classes(compareRuns(shards))).toEqual({ unit: "new-failure" });
});
