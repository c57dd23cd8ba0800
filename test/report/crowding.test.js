import { expect, test } from "vitest";
import { findingAnnotations } from "../../src/github/annotations.js";
import { testFindings } from "../../src/report/findings.js";
import { htmlReport } from "../../src/report/html.js";
import { markdownReport } from "../../src/report/markdown.js";
import { progressLines } from "../../src/report/progress.js";
import { terminalReport } from "../../src/report/terminal.js";
import { result } from "../gate/results.js";

const warning = (message, more) => ({ ts: "", severity: "warn", type: "warning", message, ...more });
const many = (make) => Array.from({ length: 40 }, (_, n) => make(n));

test("a warning is printed once, however many attempts and actions have it", () => {
  const events = [
    warning("a"),
    warning("b"),
    { type: "attempt.start", message: "again" },
    warning("a", { action: "x" }),
  ];
  expect(events.map(progressLines({ color: false }))).toEqual(["  warning: a", "  warning: b", "again", undefined]);
});

test("a crash is not lost among other warnings", () => {
  const events = [
    ...many((n) => warning(`setting ${n}`, { phase: "setup" })),
    ...many((n) => warning(`file ${n}`, { phase: "test", action: `a${n}` })),
    warning("the worker crashed", { phase: "test" }),
  ];
  expect(markdownReport({ ...result("c1", { a: "pass" }), events })).toContain("### Warnings\n\n- the worker crashed");
});

test("a crash is not lost among the failures that it caused", () => {
  const crash = { status: "fail", logTail: { service: "worker", text: "fatal: no queue" } };
  const failures = Object.fromEntries(many((n) => [`a${n}`, { status: "fail" }]));
  const ran = result("c1", { ...failures, "service worker does not crash": crash });
  expect(terminalReport(ran, { color: false }).split("\n").slice(-6)).toContain("    | fatal: no queue");
  expect(markdownReport(ran)).toContain("fatal: no queue");
  expect(findingAnnotations(testFindings(ran))[0].message).toContain("fatal: no queue");
});

test("the page folds away the checks that did not apply", () => {
  const isolationChecks = ["skip", "pass", "skip"].map((status, n) => ({ check: `check${n}`, status }));
  const phases = [{ phase: "setup", status: "pass", durationMs: 1, assertions: [], isolationChecks }];
  const [open, hidden] = htmlReport({ ...result("c1", { a: "pass" }), phases }).split(
    "<summary>2 checks did not apply",
  );
  expect([open.match(/check\d/g), hidden.match(/check\d/g)]).toEqual([["check1"], ["check0", "check2"]]);
});
