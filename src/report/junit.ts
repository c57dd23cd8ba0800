import { type Test, testsOf } from "../gate/decision/tests.js";
import type { RunResult, Status, TestResult } from "../result/schema.js";
import { isFailure } from "../result/status.js";
import { phaseFindings, shownValue } from "./findings.js";
import { type Content, type Markup, markup } from "./markup.js";

interface Case {
  classname: string;
  record: TestResult;
}

/** A result as JUnit XML. Failed steps and checks are cases too, so a run that failed never reads as green. */
export function junitReport(result: RunResult): string {
  const tests = [...testsOf(result).values()].map((test) => caseOf(test, result.repo));
  const checks = phaseFindings(result).map(({ name, kind, reason, output }): Case => {
    const status = kind === "error" ? "error" : "fail";
    return { classname: `${result.repo} phases`, record: { name, status, durationMs: 0, reason, actual: output } };
  });
  if (isFailure(result.verdict) && ![...tests, ...checks].some(({ record }) => isFailure(record.status))) {
    const reason = result.interrupted ? "the run was interrupted" : `the run's verdict is ${result.verdict}`;
    const record = { name: "verdict", status: result.verdict, durationMs: 0, reason };
    checks.push({ classname: `${result.repo} phases`, record });
  }
  const cases = [...tests, ...checks];
  const count = (status: Status): number => cases.filter(({ record }) => record.status === status).length;
  const totals = markup`name="${result.repo}" tests="${cases.length}" failures="${count("fail")}" errors="${count("error")}" skipped="${count("skip")}" time="${seconds(result.totalDurationMs)}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite ${totals} timestamp="${result.startedAt}">
${cases.map(testcase)}  </testsuite>
</testsuites>
`.source;
}

function caseOf({ action, record }: Test, repo: string): Case {
  return { classname: record === action ? repo : action.name, record };
}

function testcase({ classname, record }: Case): Markup {
  const { name, durationMs, source } = record;
  const place = source && markup` file="${source.file}"${source.line !== undefined && markup` line="${source.line}"`}`;
  return markup`    <testcase classname="${classname}" name="${name}" time="${seconds(durationMs)}"${place}>${outcome(record)}</testcase>\n`;
}

function outcome({ status, reason, expected, actual, attempts = [] }: TestResult): Content {
  const message = reason?.split("\n", 1)[0];
  if (status === "skip") return markup`<skipped message="${message}"/>`;
  if (status === "pass") {
    const failed = attempts.filter((attempt) => isFailure(attempt.status));
    return failed.map((attempt) => markup`<flakyFailure message="${attempt.reason?.split("\n", 1)[0]}"/>`);
  }
  const lines = [
    reason,
    expected !== undefined && `expected: ${shownValue(expected)}`,
    actual !== undefined && `actual: ${shownValue(actual)}`,
  ];
  const element = status === "fail" ? "failure" : "error";
  return markup`<${element} message="${message}">${lines.filter(Boolean).join("\n")}</${element}>`;
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}
