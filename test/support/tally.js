/** Ends the output with `N passed, N failed`. A skipped test, or a file that did not load, counts as failed. */
export default class Tally {
  onTestRunEnd(modules, errors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const passed = tests.filter((test) => test.result().state === "passed").length;
    const broken = modules.filter((module) => module.errors().length > 0).length;
    process.once("exit", () =>
      console.log(`${passed} passed, ${tests.length - passed + broken + errors.length} failed`),
    );
  }
}
