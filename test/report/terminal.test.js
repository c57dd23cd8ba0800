import { expect, test } from "vitest";
import { terminalReport } from "../../src/report/terminal.js";
import { result, suite } from "../gate/results.js";

const report = (actions) => terminalReport(result("c1", actions), { color: false });
const failed = (reason, more) => ({
  status: "fail",
  reason,
  expected: "status 2xx",
  actual: "status 500\n{}",
  ...more,
});

test("a reason is shown for what it adds to expected and actual", () => {
  const text = report({ a: failed('step "pay": expected status 2xx, got status 500'), b: failed("no report") });
  expect(text).toContain('\n  step "pay":\n  expected: status 2xx\n  actual:   status 500\n');
  expect(text).toContain("\n  no report\n  expected: status 2xx\n");
});

test("a service's log goes on where the failure above left off", () => {
  const logged = (service, text) => failed("", { logTail: { service, text } });
  const text = report({ a: logged("api", "1\n2\n3\n"), b: logged("db", "3\n"), c: logged("api", "2\n3\n4\n") });
  expect(text.match(/(?<=\| ).*/g)).toEqual(["1", "2", "3", "3", "(as above)", "4"]);
});

test("what a node:test case threw is shown once, without the runner's wrapper", () => {
  const actual = `Error [ERR_TEST_FAILURE]: 6 !== 4
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 6 !== 4
      at TestContext.<anonymous> (file:///shop/price.test.mjs:4:27) {
    actual: 6
  }
}`;
  const text = report({ e2e: suite({ price: { status: "fail", actual } }) });
  expect(text).toMatch(/actual: +AssertionError \[ERR_ASSERTION\]: 6 !== 4\n.*price\.test\.mjs:4:27/);
  expect(text).not.toContain("ERR_TEST_FAILURE");
});
