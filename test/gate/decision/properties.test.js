import fc from "fast-check";
import { expect, test } from "vitest";
import { simulate } from "../../../bench/gate/simulation.mjs";
import { compareRuns } from "../../../src/gate/decision/compare.js";
import { classes, suite, tried, written } from "../results.js";

const SEEDED = { seed: 4, numRuns: 400 };
const outcome = fc.oneof(
  fc.constantFrom("declared", "stopped", "no-live-stack").map((skipped) => ({ status: "skip", skipped })),
  ...Array(3).fill(
    fc
      .tuple(
        fc.array(fc.constantFrom("pass", "fail", "error"), { minLength: 1, maxLength: 3 }),
        fc.record({ definition: fc.constantFrom("d1", "d2"), signature: fc.constantFrom("s1", "s2") }),
      )
      .map(([statuses, how]) => ({ ...tried(...statuses), ...how })),
  ),
);
/** No two share a definition, or one would be the other renamed. */
const distinct = (each) =>
  Object.entries(each).map(([name, one]) => [name, { ...one, definition: `${name}${one.definition}` }]);
const tests = fc
  .dictionary(fc.constantFrom(..."ABCDE"), outcome, { minKeys: 1 })
  .map((each) => Object.fromEntries(distinct(each)));
const neverPassed = (test) => test?.attempts?.every(({ status }) => status !== "pass");

test.each([
  ["actions", (each) => each],
  ["cases", (each) => ({ unit: suite(each, { status: Object.values(each).some(neverPassed) ? "fail" : "pass" }) })],
])("%s that fail every attempt are excused only by the same failure at the baseline", (kind, wrap) => {
  const property = fc.property(tests, tests, fc.array(tests, { maxLength: 4 }), (now, before, history) => {
    const stored = [...history.map((each, n) => written(`old${n}`, wrap(each))), written("base", wrap(before))];
    const unexcused = Object.entries(now).filter(([name, test]) => {
      const then = before[name];
      const meansTheSame = kind === "cases" || then?.definition === test.definition;
      const same = neverPassed(then) && then.signature === test.signature && meansTheSame;
      return neverPassed(test) && !same;
    });
    const decision = compareRuns(written("pr", wrap(now)), stored, { base: "base" });
    const blocking = decision.tests.filter((test) => test.blocking).map(({ name }) => name.at(-1));
    expect(blocking).toEqual(expect.arrayContaining(unexcused.map(([name]) => name)));
    expect(decision.decision === "pass" && unexcused.length > 0).toBe(false);
  });
  fc.assert(property, SEEDED);
});

test("a change that changes nothing is never blocked", () => {
  const property = fc.property(tests, (same) => {
    expect(compareRuns(written("pr", same), written("base", same), { removed: "block" }).decision).not.toBe("block");
  });
  fc.assert(property, SEEDED);
});

test("splitting a run into shards does not change the decision", () => {
  const property = fc.property(tests, tests, fc.integer({ min: 2, max: 6 }), (now, before, total) => {
    const shards = Array.from({ length: total }, (_, index) => {
      const dealt = Object.entries(now).filter((_, position) => position % total === index);
      return written("pr", Object.fromEntries(dealt), { shard: { index: index + 1, total } });
    });
    const [whole, merged] = [written("pr", now), shards].map((each) => compareRuns(each, written("base", before)));
    expect([merged.decision, classes(merged)]).toEqual([whole.decision, classes(whole)]);
  });
  fc.assert(property, SEEDED);
});

test("the benchmark's simulation, cut short, blocks regressions and lets clean changes through", async () => {
  const [gate, , anyFailure] = await simulate({ pullRequests: 40, seed: 1 });
  expect(gate).toMatchObject({ cleanBlocked: 0, regressionsBlocked: 1 });
  expect(gate.racesBlocked).toBeGreaterThan(0.8);
  expect(anyFailure.cleanBlocked).toBe(1);
});
