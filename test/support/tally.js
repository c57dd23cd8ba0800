import { appendFileSync } from "node:fs";

/** Ends the output with `N passed, N failed`. A skipped test, or a file that did not load, counts as failed. */
export default class Tally {
  onTestRunEnd(modules, errors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const passed = tests.filter((test) => test.result().state === "passed").length;
    const broken = modules.filter((module) => module.errors().length > 0).length;
    const failed = tests.length - passed + broken + errors.length;
    // scripts/test adds up its suites from this file.
    const file = process.env.TESTENV_TEST_TALLY;
    if (file) appendFileSync(file, `${passed} ${failed}\n`);
    else process.once("exit", () => console.log(`${passed} passed, ${failed} failed`));
  }
}
