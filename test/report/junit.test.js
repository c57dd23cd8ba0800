import fc from "fast-check";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { junitReport } from "../../src/report/junit.js";
import { phase, result, suite, tried } from "../gate/results.js";

/** The elements in document order. Throws unless the XML is well-formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ tag: name, ...attributes, text: "" }));
  parser.on(
    "text",
    (text) => elements.length > 0 && Object.assign(elements.at(-1), { text: elements.at(-1).text + text }),
  );
  parser.write(xml).close();
  return elements;
}

test("every test is a case, and the totals agree", () => {
  const actions = {
    ok: "pass",
    broken: { status: "fail", reason: "wrong status", expected: 200, actual: 500 },
    flaky: tried("fail", "pass"),
    unit: suite({ a: "error", b: "skip" }),
  };
  const elements = elementsOf(junitReport(result("c1", actions)));
  expect(elements[0]).toMatchObject({ tag: "testsuites", tests: "6", failures: "1", errors: "2", skipped: "1" });
  expect(elements.slice(2).map(({ tag, classname, name }) => (name ? `${classname}/${name}` : tag))).toEqual([
    ...["shop/ok", "shop/broken", "failure", "shop/flaky", "flakyFailure"],
    ...["shop/unit", "error", "unit/a", "error", "unit/b", "skipped"],
  ]);
  expect(elements[4].text.trim()).toBe("wrong status\nexpected: 200\nactual: 500");
});

test.each([
  [{ phases: [phase("teardown", "fail", { isolationChecks: [{ check: "noSecretResidue", status: "fail" }] })] }],
  [{ phases: [phase("launch", "fail", { error: "db exited" })] }],
  [{ phases: [phase("launch", "fail")] }],
])("a run that failed apart from its tests is not green: %j", (more) => {
  expect(elementsOf(junitReport(result("c1", { ok: "pass" }, { verdict: "fail", ...more })))[0].failures).toBe("1");
});

test("any text stays text", () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(..."<>&\"'\0\u001b\uffff\ud800", "]]>"), fc.string({ unit: "binary" })),
  });
  const property = fc.property(text, (name) => {
    const xml = junitReport(result("c1", { A: { name, status: "fail", reason: name, actual: name } }, { repo: name }));
    expect(elementsOf(xml).map(({ tag }) => tag)).toEqual(["testsuites", "testsuite", "testcase", "failure"]);
  });
  fc.assert(property, { seed: 8, numRuns: 200 });
});
