import fc from "fast-check";
import { expect, test } from "vitest";
import { selectActions } from "../../src/run/selection.js";

const of = (actions) => ({ manifest: { phases: { test: { actions } } } });
const names = (actions, options) => selectActions(of(actions), options).map(({ name }) => name);
const anyNames = fc.uniqueArray(fc.string({ minLength: 1 }), { minLength: 1 });

test("globs, tags and --no-stack narrow one another", () => {
  const actions = [
    { name: "api/users (v1.2)", tags: ["api"] },
    { name: "api/users (v132)", tags: ["api"], needsStack: false },
    { name: "lint", needsStack: false },
  ];
  expect(names(actions, { only: ["*(v1.2)", "l?nt"] })).toEqual(["api/users (v1.2)", "lint"]);
  expect(names(actions, { tags: ["api"], noStack: true })).toEqual(["api/users (v132)"]);
  expect(() => names(actions, { tags: ["api"], only: ["lint"] })).toThrow("the selection matches no action");
});

test.each(["eu 2", "prize > eu 2"])("--only %j suggests the row that was meant", (glob) => {
  const rows = ["price > eu 1", "price > eu 2", "price > eu 22"].map((name) => ({ name }));
  expect(() => names(rows, { only: [glob] })).toThrow('Did you mean "price > eu 2"?');
});

test("shards hold every action exactly once, and differ in size by one at most", () => {
  const property = fc.property(anyNames, fc.integer({ min: 1, max: 12 }), (all, total) => {
    const shards = Array.from({ length: total }, (_, at) =>
      names(
        all.map((name) => ({ name })),
        { shard: { index: at + 1, total } },
      ),
    );
    expect(shards.flat().sort()).toEqual(all.toSorted());
    expect(shards[0].length - shards.at(-1).length).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1 });
});

test("an escaped name selects that action alone", () => {
  const property = fc.property(anyNames, (all) => {
    expect(
      names(
        all.map((name) => ({ name })),
        { only: [all[0].replace(/[*?\\]/g, "\\$&")] },
      ),
    ).toEqual([all[0]]);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("a retry replays what came before the last action that it retries", () => {
  expect(
    names(
      ["a", "b", "c", "d"].map((name) => ({ name })),
      { retry: ["c", "a"] },
    ),
  ).toEqual(["a", "b", "c"]);
});
