import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareRuns } from "../../src/gate/decision/compare.js";
import { readRunResult } from "../../src/result/read.js";

// Real results of the first release, as users have them stored. Never regenerate them: add a folder for a new version.
const stored = (name) => join(import.meta.dirname, "v1", `${name}.json`);

test.each(["base", "change"])("the stored result %s.json opens whole", (name) => {
  expect(readRunResult(stored(name))).toEqual(JSON.parse(readFileSync(stored(name), "utf8")));
});

test("stored results still serve as a baseline and as history", () => {
  const { decision, tests } = compareRuns(readRunResult(stored("change")), [readRunResult(stored("base"))]);
  expect([decision, tests[0]]).toMatchObject([
    "block",
    { name: "an unknown page is not found", class: "regression", outcomes: "p" },
  ]);
});
