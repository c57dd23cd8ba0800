import { describe, expect, test } from "vitest";
import { compareRuns } from "../../../src/gate/decision/compare.js";
import { classes, failing, phase, suite, tried, written } from "../results.js";

const judge = (before, now, more, options) => compareRuns(written("pr", now, more), written("base", before), options);
const skipped = (why) => ({ status: "skip", skipped: why, reason: "because" });

describe("a test's class", () => {
  test.each([
    ["pass", "pass", "pass", "pass"],
    [tried("fail", "pass"), "pass", "pass", "pass"],
    [undefined, "pass", "new", "pass"],
    ["skip", "pass", "new", "pass"],
    ["fail", "pass", "fixed", "pass"],
    ["pass", tried("fail", "pass"), "flaky", "pass"],
    [undefined, tried("error", "pass"), "flaky", "pass"],
    [failing("500"), failing("500"), "known-failure", "pass"],
    [failing("500"), failing("500", { status: "error" }), "known-failure", "pass"],
    [failing("500", { actual: "id 1" }), failing("500", { actual: "id 2" }), "known-failure", "pass"],
    ["fail", "fail", "known-failure", "pass"],
    [{ status: "fail", actual: { n: 1 } }, failing("500", { actual: { n: 1 } }), "known-failure", "pass"],
    [{ status: "fail", actual: { n: 1 } }, { status: "fail", actual: { n: 2 } }, "regression", "block"],
    [failing("500"), failing("404"), "regression", "block"],
    [failing("500"), failing("500", { definition: "d2" }), "regression", "block"],
    [failing("500", tried("pass", "fail")), failing("500"), "regression", "block"],
    ["pass", "fail", "regression", "block"],
    ["pass", "error", "regression", "block"],
    [undefined, "fail", "new-failure", "block"],
    ["skip", "fail", "new-failure", "block"],
    ["pass", skipped("stopped"), "not-run", "block"],
    ["pass", "skip", "not-run", "block"],
    ["pass", "delegated", "not-run", "block"],
    ["pass", skipped("declared"), "removed", "pass"],
    ["pass", undefined, "removed", "pass"],
    ["fail", undefined, "removed", "pass"],
    ["pass", skipped("no-live-stack"), undefined, "pass"],
    [skipped("declared"), skipped("declared"), undefined, "pass"],
  ])("%j at the baseline and %j now is %s: %s", (before, now, expected, decided) => {
    const decision = judge({ other: "pass", ...(before && { A: before }) }, { other: "pass", ...(now && { A: now }) });
    expect([classes(decision).A, decision.decision]).toEqual([expected, decided]);
  });

  test("without a baseline every failure is new", () => {
    expect(compareRuns(written("pr", { A: "fail" }))).toMatchObject({
      decision: "block",
      baseline: null,
      tests: [{ name: "A", class: "new-failure", blocking: true, reason: "failed; there is no baseline" }],
    });
  });

  test("fixing one test does not pay for breaking another", () => {
    const decision = judge({ A: "fail", B: "pass" }, { A: "pass", B: "fail" });
    expect(decision.decision).toBe("block");
    expect(decision.tests.map((each) => [each.name, each.class])).toEqual([
      ["B", "regression"],
      ["A", "fixed"],
    ]);
  });

  test("a test that is renamed and broken blocks", () => {
    const decision = judge({ B: "pass" }, { B2: "fail" });
    expect([decision.decision, classes(decision)]).toEqual(["block", { B2: "new-failure", B: "removed" }]);
  });

  test("a deleted test blocks only under removed: block", () => {
    const change = [{ A: "pass", B: "pass" }, { A: "pass" }, {}];
    expect(judge(...change).decision).toBe("pass");
    expect(judge(...change, { removed: "block" }).decision).toBe("block");
  });

  test.each([
    [{ definition: "strict" }, { definition: "loose" }],
    [{ expected: { status: 201 } }, { expected: {} }],
  ])("a loosened expectation is shown: %j", (strict, loose) => {
    expect(judge({ B: { status: "pass", ...strict } }, { B: { status: "pass", ...loose } })).toMatchObject({
      decision: "pass",
      tests: [{ definitionChanged: true }],
      warnings: ['the definition of "B" has changed since the baseline'],
    });
  });

  test("actions that a selection leaves out are not removed", () => {
    const ten = Object.fromEntries([..."abcdefghij"].map((name) => [name, "pass"]));
    const decision = judge(ten, { a: "pass", b: "pass", c: "skip" }, { selection: { only: ["a", "b"] } });
    expect([decision.decision, classes(decision)]).toEqual(["pass", { a: "pass", b: "pass" }]);
  });

  test("a failure cannot hide behind a namesake, or a name that objects treat specially", () => {
    const named = (...pairs) => ({ actions: pairs.map(([name, status]) => ({ name, status, durationMs: 1 })) });
    const now = named(["A", "fail"], ["A", "pass"], ["__proto__", "fail"]);
    const before = named(["A", "pass"], ["A", "pass"], ["__proto__", "pass"]);
    const { tests } = compareRuns(written("pr", { A: "fail" }, now), [written("base", { A: "pass" }, before)]);
    expect(tests.filter(({ blocking }) => blocking).map(({ name }) => name)).toEqual(["A", "__proto__"]);
  });
});

describe("an action with JUnit cases", () => {
  const before = { unit: suite({ a: failing("x"), b: "pass" }) };

  test("is judged by them", () => {
    expect(judge(before, { unit: suite({ a: failing("x"), b: "pass" }) }).decision).toBe("pass");
    expect(classes(judge(before, { unit: suite({ a: failing("x"), b: "fail" }) }))).toEqual({
      "unit > a": "known-failure",
      "unit > b": "regression",
    });
  });

  test("still fails when no case does", () => {
    const decision = judge(before, { unit: suite({ a: "pass", b: "pass" }, { status: "fail" }) });
    expect([decision.decision, classes(decision).unit]).toEqual(["block", "regression"]);
  });

  test("is not excused by a known case when it ends in an error", () => {
    const decision = judge(before, { unit: suite({ a: failing("x") }, { status: "error" }) });
    expect(classes(decision)).toEqual({ unit: "regression", "unit > a": "known-failure", "unit > b": "not-run" });
  });

  test("is fixed when it had failed by itself and now passes", () => {
    const decision = judge({ unit: "error" }, { unit: suite({ a: "pass" }) });
    expect(classes(decision)).toEqual({ unit: "fixed", "unit > a": "new" });
  });

  test("shows a deleted or skipped case as removed", () => {
    const decision = judge(before, { unit: suite({ b: "skip", c: "pass" }) });
    expect(classes(decision)).toEqual({ "unit > a": "removed", "unit > b": "removed", "unit > c": "new" });
  });
});

describe("apart from tests", () => {
  const teardown = (status) =>
    phase("teardown", status, { isolationChecks: [{ check: "liveStackUnmodified", status, detail: "db" }] });

  test.each([
    [teardown("fail"), "block", "teardown: isolation check liveStackUnmodified failed: db"],
    [teardown("error"), "error", "teardown: isolation check liveStackUnmodified could not look: db"],
    [
      phase("teardown", "pass", { assertions: [{ type: "x", status: "fail" }] }),
      "block",
      "teardown: assertion x failed",
    ],
    [phase("test", "fail", { error: "after: exit 1" }), "block", "test failed: after: exit 1"],
    [phase("launch", "error"), "error", "launch ended in an error"],
  ])("%j decides, whatever the baseline did", (broken, decision, problem) => {
    const run = (commit) => written(commit, { A: failing("x") }, { phases: [broken] });
    expect(compareRuns(run("pr"), run("base"))).toMatchObject({ decision, problems: [problem] });
  });

  test("tests that a failed launch kept from running are not removed", () => {
    const decision = judge({ A: "pass" }, {}, { verdict: "fail", phases: [phase("launch", "fail")] });
    expect([decision.decision, classes(decision)]).toEqual(["block", { A: "not-run" }]);
  });

  test.each([
    [{ A: skipped("declared") }, {}, "error"],
    [{ A: "pass" }, { interrupted: true }, "error"],
    [{ A: "pass" }, { verdict: "error" }, "error"],
    [{ A: "pass" }, { verdict: "fail" }, "block"],
  ])("%j with %j is no pass", (actions, more, decision) => {
    expect(judge({ A: "pass" }, actions, more).decision).toBe(decision);
  });

  test("what is not a result is refused", () => {
    expect(() => compareRuns({ verdict: "pass" })).toThrow(/a candidate result is not a RunResult/);
  });
});
