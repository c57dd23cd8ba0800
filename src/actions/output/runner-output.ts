import { readdirSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { readSmallFile } from "../../host/files.js";
import type { TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";

// What a JUnit report and an exit code cannot say, so that only the command's output can.

export interface SuiteRun {
  /** The action's `invoke`, as JSON. */
  script: string;
  output: string;
  tests: TestResult[];
  /** Where the command ran. */
  folders: string[];
}

const MOST_ERRORS = 100;
const LONGEST_LINE = 300;
const LARGEST_CONFIG = 1024 * 1024;
const KILLED = [134, 137, 139, 143];

const NOT_LOADED =
  /^\S*python[\d.]*: No module named |Interrupted: \d+ errors? during collection|^ImportError while loading conftest|^Error(?: \[\w+\])?: Cannot find (?:module|package) |Test suite failed to run|Exception during run:|Failed Suites \d|^npm (?:error|ERR!) Missing script|^make: .*(?:Error 127|No rule to make target)/m;
const STOPPED = /stopping after \d+ failures|Testing stopped early/;
const BAIL_FLAG = /(?:--bail|--?fail-?fast|\bmocha\b[^;&|\n]* -b)(?:[= ](\d+|false))?(?![\w-])/;
const BAIL_SETTING = /^(?!\s*(?:\/\/|#)).*\bbail["']?\s*:\s*(?:true|(\d+))/m;
const RUNNER_CONFIG = /^(?:\.mocharc\.|(?:jest|vitest|vite)\.config\.|package\.json$)/;

/** How interpreters, compilers, linters and coverage tools begin a complaint. Runners indent what a test logs. */
const ERROR_LINE =
  /^(?:[\w.]*(?:Error|Exception)\b|error\b|ERROR:|fatal:|panic:|\S+:\d+:\d+:? |\S+[:(]\d+\S* error\b|✖ \d+ problem|Found \d+ error|\W*Unhandled (?:Error|Rejection))|coverage.*(?:threshold|not reached)/;
/** Enough where the script is known to have a second command. */
const FAILURE_WORD =
  /^(?!npm |make|FAIL(?:ED)?\s+\S+[./]|.*\d+ (?:fail|error))(?=[a-z]).*\b(?:errors?|fail(?:ed|ure|s)?)\b/i;

/** Whether a command with no report failed before it could test anything. */
export function couldNotStart(output: string, exitCode: number): boolean {
  return exitCode === 126 || exitCode === 127 || NOT_LOADED.test(stripVTControlCharacters(output));
}

/** Whether the runner was killed, or gave up after its failures as `-x` and `--bail` make it. */
export function stoppedEarly({ script, output, tests, folders }: SuiteRun, exitCode: number | undefined): boolean {
  if (KILLED.includes(exitCode ?? 0) || STOPPED.test(output)) return true;
  // npm and make echo the command that they run.
  const flag = BAIL_FLAG.exec(`${script}\n${output.slice(0, 2000)}`);
  const bail =
    flag ??
    folders
      .flatMap(runnerConfigs)
      .map((text) => BAIL_SETTING.exec(text))
      .find(Boolean);
  const limit = bail ? Number(bail[1] ?? 1) : 0;
  return limit > 0 && tests.filter(({ status }) => isFailure(status)).length >= limit;
}

/** The errors that the command printed, and an unusual exit code, which none of its cases accounts for. */
export function otherErrors(run: SuiteRun, exitCode: number, normalize: (text: string) => string): string[] {
  const failed = run.tests.filter(({ status }) => isFailure(status));
  const reported = normalize(failed.map(({ actual }) => actual).join("\n"));
  const marks = failed.flatMap(({ name, reason }) => [name.split(" > ").at(-1) ?? name, normalize(reason ?? "")]);
  const testFiles = [...new Set(run.tests.flatMap(({ file }) => file ?? []))];
  const hasSecondCommand = /;|&&|\|\||\\n./.test(run.script.replace(/\\n"/g, '"'));

  const errors = new Set<string>();
  // Mocha's exit code is its number of failures.
  if (exitCode !== 1 && exitCode !== failed.length) errors.add(`exit code ${exitCode}`);
  const lines = normalize(run.output).split("\n");
  for (const [index, whole] of lines.entries()) {
    const line = whole.slice(0, LONGEST_LINE).trimEnd();
    if (!ERROR_LINE.test(line) && !(hasSecondCommand && FAILURE_WORD.test(line))) continue;
    if (reported.includes(line) || marks.some((mark) => mark.length > 3 && line.includes(mark))) continue;
    const stack = lines.slice(index + 1, index + 11).filter((next) => /^\s+at /.test(next));
    const loggedByTest = stack.some((frame) => testFiles.some((file) => frame.includes(file)));
    if (!loggedByTest && errors.add(line).size === MOST_ERRORS) break;
  }
  return [...errors];
}

function runnerConfigs(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => RUNNER_CONFIG.test(name))
    .map((name) => readSmallFile(join(folder, name), LARGEST_CONFIG)?.toString() ?? "");
}
