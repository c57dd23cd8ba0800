import { expect, test } from "vitest";
import { alignNamesakes } from "../../src/gate/decision/namesakes.js";
import { outcomeOf } from "../../src/gate/decision/tests.js";
import { runActions } from "./suite.js";

const suite = (inner, attributes = 'name="s"') => `<testsuite ${attributes}>${inner}</testsuite>`;
const one = (name, inner = "", attributes = 'classname="c"') =>
  `<testcase ${attributes} name="${name}">${inner}</testcase>`;
const FAILS = '<failure message="no">no</failure>';

/** Each report is an action's, which exits with 0 unless it is given as [REPORT, CODE]. */
async function read(reports, files = {}) {
  const entries = Object.entries(reports).map(([name, given]) => [
    name,
    ...(Array.isArray(given) ? given : [given, 0]),
  ]);
  const actions = entries.map(([name, , code]) => [
    name,
    { invoke: { run: `cp ${name}.xml out; exit ${code}` }, junit: "out" },
  ]);
  const written = Object.fromEntries(entries.map(([name, xml]) => [`${name}.xml`, xml]));
  const ran = await runActions(Object.fromEntries(actions), { files: { ...written, ...files } });
  const cases = Object.fromEntries(ran.result.actions.map(({ name, tests, reason }) => [name, tests ?? reason]));
  const told = (tests) => tests.map((each) => [outcomeOf(each), each.name, each.invented].filter(Boolean).join(" "));
  return { cases, told: Object.fromEntries(Object.entries(cases).map(([name, tests]) => [name, told(tests)])) };
}

test("a runner's own reruns are attempts, and two tests of one title are not", async () => {
  const inScript = '<failure message="no">at cart.test.js:3</failure>';
  const { told, cases } = await read({
    surefire: suite(one("a", '<flakyFailure message="first"><stackTrace>x</stackTrace></flakyFailure>')),
    surefireLost: [suite(one("a", `${FAILS}<rerunError message="again"/>`)), 1],
    gotestsum: suite(one("TestPay", FAILS) + one("TestPay")),
    gotestsumLost: [suite(one("TestPay", FAILS).repeat(3)), 1],
    besideAFailure: [suite(one("TestPay", FAILS) + one("TestTax", FAILS) + one("TestPay")), 1],
    exitDisagrees: [suite(one("TestPay", FAILS) + one("TestPay")), 1],
    titles: suite(one("pays twice", FAILS) + one("pays twice")),
    script: suite(one("pays", inScript) + one("pays")),
    passedFirst: suite(one("TestPay") + one("TestPay", FAILS)),
  });
  expect(told).toEqual({
    surefire: ["flaky c > a"],
    surefireLost: ["failed c > a"],
    gotestsum: ["flaky c > TestPay"],
    gotestsumLost: ["failed c > TestPay"],
    besideAFailure: ["failed c > TestTax", "flaky c > TestPay"],
    exitDisagrees: ["failed c > TestPay", "passed c > TestPay (2)"],
    titles: ["failed c > pays twice", "passed c > pays twice (2)"],
    script: ["failed c > pays", "passed c > pays (2)"],
    passedFirst: ["passed c > TestPay", "failed c > TestPay (2)"],
  });
  expect(cases.gotestsumLost[0].attempts).toHaveLength(3);
  expect(cases.surefire[0].attempts).toMatchObject([
    { status: "fail", reason: "first", actual: "x" },
    { status: "pass" },
  ]);
});

test("outcomes told by attributes, and cases that stand for a file or a hook", async () => {
  const vitest = 'classname="a.test.js"';
  const { told } = await read(
    {
      status: suite(
        ["notrun", "disabled", "run", "fail"].map((status) => one(status, "", `status="${status}"`)).join(""),
      ),
      skipped: suite(
        one("teardown", '<skipped/><error message="no"/>') + one("todo", `<skipped type="todo"/>${FAILS}`),
      ),
      pytest: suite(one("test_b", '<error message="collection failure"/>', 'classname=""'), 'name="pytest"'),
      vitest: suite(
        one("cart &gt; adds", "<skipped/>", vitest) +
          one("cart", FAILS, vitest) +
          one("b.test.js", FAILS, 'classname="b.test.js"'),
      ),
      jest: suite(
        ["<error/>", FAILS].map((fault) => one("b.test.js", fault, 'classname="Test suite failed to run"')).join(""),
      ),
      mocha: suite(one("&#x22;before all&#x22; hook for &#x22;adds&#x22;", FAILS)),
      quits: suite(one("a.test.js", "", 'classname="test"'), 'name=""'),
      parent: [`<testsuites>${suite(one("sub"))}<!-- fail 1 --></testsuites>`, 1],
    },
    { "a.test.js": "a", "b.test.js": "b" },
  );
  expect(told).toEqual({
    status: ["skipped s > notrun", "skipped s > disabled", "passed s > run", "failed s > fail"],
    skipped: ["failed c > teardown", "skipped c > todo"],
    pytest: ["failed test_b file"],
    vitest: ["skipped a.test.js > cart > adds", "failed a.test.js > cart hook", "failed b.test.js file"],
    jest: ["failed Test suite failed to run > b.test.js file"],
    mocha: ['failed c > "before all" hook for "adds" hook'],
    quits: ["passed a.test.js file"],
    parent: ["passed c > sub", "failed (suite) hook"],
  });
});

test("a report reads the same in any encoding, and without its colours", async () => {
  const xml = suite(one("café", "<failure>&#x1B;[31mred&#x1B;[0m&#0;</failure>"));
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\r\n${xml}`;
  const { cases } = await read({
    plain: xml,
    bom: `\ufeff${xml}`,
    little: Buffer.from(`\ufeff${declared("UTF-16")}`, "utf16le"),
    big: Buffer.from(`\ufeff${xml}`, "utf16le").swap16(),
    latin: Buffer.from(declared("ISO-8859-1"), "latin1"),
    misdeclared: declared("utf-16"),
  });
  for (const tests of Object.values(cases)) expect(tests).toMatchObject([{ name: "c > café", actual: "red" }]);
});

test("frames of Java, Go and .NET lead to their files", async () => {
  const files = {
    "src/test/java/shop/CartTest.java": "x",
    "internal/cart/cart_test.go": "x",
    "Tests/CartTests.cs": "x",
  };
  const traces = [
    "at shop.CartTest.a(CartTest.java:1)",
    "cart_test.go:1: no",
    "at A() in /build/Tests/CartTests.cs:line 1",
  ];
  const { cases } = await read(
    { all: suite(traces.map((trace, at) => one(at, `<failure>${trace}</failure>`)).join("")) },
    files,
  );
  expect(cases.all.map(({ source }) => source)).toEqual(Object.keys(files).map((file) => ({ file, line: 1 })));
});

test("a namesake keeps its identity as others come and go, and from results that only number them", async () => {
  const browsers = (...names) =>
    `<testsuites>${names.map((name) => suite(one("cart"), `name="s" hostname="${name}"`)).join("")}</testsuites>`;
  const { cases } = await read({
    alone: browsers("webkit"),
    two: browsers("chromium", "webkit"),
    three: browsers("chromium", "firefox", "webkit"),
  });
  const aligned = (before, now) => alignNamesakes(before, now).map(({ name }) => name);
  const both = ["c > cart [chromium]", "c > cart [webkit]"];
  expect(aligned(cases.two, cases.three)).toEqual(both);
  expect(aligned(cases.alone, cases.three)).toEqual(["c > cart [webkit]"]);
  expect(aligned(cases.two, cases.alone)).toEqual(["c > cart [chromium]", "c > cart"]);
  expect(aligned([{ name: "c > cart" }, { name: "c > cart (2)" }], cases.two)).toEqual(both);
});
