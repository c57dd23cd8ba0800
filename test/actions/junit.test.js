import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/repo.js";
import { runActions } from "./suite.js";

const statuses = ({ tests }) => tests.map(({ name, status }) => `${status} ${name}`);
const signature = (action, name) => action.tests.find((one) => one.name.endsWith(name)).signature;

/** The same file for both runners. `top` moves every line, and `first` is a check before the one that fails. */
const source = (from, { top = "", first = 1 } = {}) => `${top}import assert from "node:assert";
import { describe, test } from "${from}";
describe("cart", () => {
  test("adds", () => {});
  test("adds", () => {});
  test("totals", () => {
    assert.equal(${first}, 1);
    assert.equal(Math.random(), 2);
  });
  test.skip("later", () => {});
});
`;

const runners = {
  vitest: `"${process.execPath}" "${join(root, "node_modules/vitest/vitest.mjs")}" run --reporter=junit --outputFile=out/report.xml`,
  "node:test": `mkdir out; "${process.execPath}" --test --test-reporter=junit --test-reporter-destination=out/report.xml`,
};

test.each([
  ["vitest", "cart.test.mjs > cart"],
  ["node:test", "cart"],
])("each case of %s is a test, whose signature follows the code that failed", async (runner, prefix) => {
  const run = async (change) => {
    const actions = { unit: { invoke: { run: runners[runner], cwd: "web" }, junit: "out/*.xml" } };
    return (await runActions(actions, { files: { "web/cart.test.mjs": source(runner, change) } })).action("unit");
  };
  const [base, moved, earlier] = await Promise.all([run(), run({ top: "\n\n" }), run({ first: 0 })]);
  expect(statuses(base)).toEqual([
    `pass ${prefix} > adds`,
    `pass ${prefix} > adds (2)`,
    `fail ${prefix} > totals`,
    `skip ${prefix} > later`,
  ]);
  expect(base).toMatchObject({ status: "fail", reason: `1 of 4 cases failed: ${prefix} > totals` });
  expect(base.tests[2]).toMatchObject({ source: { file: "web/cart.test.mjs", line: 8 }, definition: base.definition });
  expect(base.tests[3].skipped).toBe("declared");
  expect(signature(moved, "totals")).toBe(signature(base, "totals"));
  expect(signature(earlier, "totals")).not.toBe(signature(base, "totals"));
});

test("a report that cannot be trusted is an error, and cases never hide how the command ended", async () => {
  const suite = (inner) => `<testsuite name="s">${inner}</testsuite>`;
  const [good, bad] = [suite('<testcase name="a"/>'), suite('<testcase name="a"><failure message="no"/></testcase>')];
  const writes = (xml, { next = "", ...more } = {}) => ({
    invoke: { run: `printf %s "$XML" > report.xml; ${next}`, env: { XML: xml } },
    junit: "report.xml",
    ...more,
  });
  const ran = await runActions(
    {
      missing: { invoke: { run: "true" }, junit: "report.xml" },
      good: writes(good),
      rewritten: writes(good),
      stale: { invoke: { run: "true" }, junit: "report.xml" },
      besideStale: writes(good, { junit: "*.xml" }),
      empty: writes(""),
      noCase: writes("<testsuites/>"),
      cutShort: writes(good.slice(0, -5)),
      coloured: writes(suite('<testcase name="a"><failure>\x1b[31mred\x1b[0m</failure></testcase>')),
      suiteError: writes(suite('<error message="no database"/><testcase name="a"/>')),
      exitsBadly: writes(good, { next: "exit 2" }),
      exitsWell: writes(bad),
      alsoUnmet: writes(bad, { next: "exit 1", expect: { contains: "coverage ok" } }),
    },
    { files: { "old.xml": bad } },
  );
  expect(ran.told).toEqual({
    missing: "error: the command wrote no JUnit report that matches report.xml",
    good: "pass",
    rewritten: "pass",
    stale: "error: the JUnit report report.xml is stale: the command did not write it",
    besideStale: "pass",
    empty: "error: the JUnit report report.xml is empty",
    noCase: "error: the JUnit report report.xml is empty: it holds no test case",
    cutShort: expect.stringMatching(/^error: the JUnit report report.xml is not well-formed XML: 1:/),
    coloured: "fail: 1 of 1 cases failed: s > a",
    suiteError: "fail: 1 of 2 cases failed: s > (suite)",
    exitsBadly: "fail: expected exit code 0, got exit code 2",
    exitsWell: "fail: 1 of 1 cases failed: s > a",
    alsoUnmet: "fail: 1 of 1 cases failed: s > a",
  });
  expect(ran.action("coloured").tests[0].actual).toBe("red");
  expect(statuses(ran.action("exitsWell"))).toEqual(["fail s > a"]);
  expect(statuses(ran.action("alsoUnmet"))).toEqual(["fail s > a", "fail (command)"]);
  expect(ran.warnings).toEqual(["stale JUnit reports were left out: old.xml"]);
});
