import { expect, test } from "vitest";
import { prove } from "../../../src/gate/decision/proof.js";
import { failing, phase, result, suite, tried } from "../results.js";

const red = { A: failing("x"), B: "pass" };

test("a test that failed and now passes unchanged is proof", () => {
  const green = result("c2", { A: { status: "pass", definition: "d1" }, B: "pass", C: "pass" });
  expect(prove(result("c1", red), green)).toEqual({ proven: true, fixed: ["A"], problems: [], warnings: [] });
});

test("so is a JUnit case", () => {
  const proof = prove(result("c1", { unit: suite({ a: "fail" }) }), result("c2", { unit: suite({ a: "pass" }) }));
  expect(proof).toMatchObject({ proven: true, fixed: ["unit > a"] });
});

test.each([
  [{ A: "pass" }, { A: "pass" }, {}, "no test failed in the red run"],
  [{ A: "error" }, { A: "pass" }, {}, '"A" ended in an error in the red run, which shows nothing about the code'],
  [red, red, {}, '"A" still fails in the green run'],
  [red, { B: "pass" }, {}, '"A" did not run in the green run'],
  [red, { A: { status: "pass", definition: "d2" }, B: "pass" }, {}, '"A" has another definition in the green run'],
  [red, { A: tried("fail", "pass"), B: "pass" }, {}, '"A" passed only on a retry in the green run'],
  [red, { A: "pass", B: "fail" }, {}, '"B" regressed in the green run'],
  [red, { A: "pass" }, { selection: { only: ["A"] } }, '"B" passed in the red run, and the green run left it out'],
  [red, { A: "pass", B: "pass" }, { phases: [phase("teardown", "fail")] }, "in the green run, teardown failed"],
  [red, { A: "pass", B: "pass" }, { repo: "x" }, "the runs are of different repos, manifests, profiles or parameters"],
])("%j then %j %j is none", (before, after, more, problem) => {
  expect(prove(result("c1", before), result("c2", after, more))).toMatchObject({ proven: false, problems: [problem] });
});
