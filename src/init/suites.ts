import { existsSync } from "node:fs";
import { join } from "node:path";
import { readSmallFile } from "../host/files.js";
import type { Action } from "../manifest/schema/actions.js";

const LARGEST_FILE = 1024 * 1024;

const suite = (name: string, run: string, choice: string, env?: Record<string, string>): Action => ({
  name,
  invoke: { run, ...(env && { env }) },
  junit: "junit.xml",
  rerun: `${run} ${choice}`,
});

/** For each test runner, the action that reports its cases and can run some of them again. */
export const SUITES = {
  pytest: suite("pytest", "python3 -m pytest --junitxml=junit.xml", "{tests}"),
  vitest: suite(
    "vitest",
    "npx vitest run --reporter=default --reporter=junit --outputFile=junit.xml",
    "{tests.files} -t {tests}",
  ),
  jest: suite("jest", "npx jest --reporters=default --reporters=jest-junit", "-t {tests}", {
    // Without these, the report leaves out a file that does not load, and which file a case is in.
    JEST_JUNIT_REPORT_TEST_SUITE_ERRORS: "true",
    JEST_JUNIT_ADD_FILE_ATTRIBUTE: "true",
  }),
  mocha: suite("mocha", "npx mocha --reporter xunit --reporter-option output=junit.xml", "--grep {tests}"),
  "node:test": suite(
    "node:test",
    "node --test --test-reporter=junit --test-reporter-destination=junit.xml",
    "--test-name-pattern={tests}",
  ),
};

/** The actions for the test runners that a folder's own files name. */
export function suitesIn(folder: string): Action[] {
  const read = (file: string): string => readSmallFile(join(folder, file), LARGEST_FILE)?.toString() ?? "";
  const node = read("package.json");
  const python = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"]
    .map(read)
    .join("\n");
  const hasPytestFile = ["pytest.ini", "conftest.py", "tests/conftest.py"].some((file) =>
    existsSync(join(folder, file)),
  );
  return [
    ...(hasPytestFile || /\bpytest\b/.test(python) ? [SUITES.pytest] : []),
    ...(["vitest", "jest", "mocha"] as const).filter((name) => node.includes(`"${name}":`)).map((name) => SUITES[name]),
    ...(/\bnode\b[^"]* --test\b/.test(node) ? [SUITES["node:test"]] : []),
  ];
}
