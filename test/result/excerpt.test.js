import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { textOfPage } from "../../src/actions/output/page.js";
import { findingAnnotations } from "../../src/github/annotations.js";
import { testFindings } from "../../src/report/findings.js";
import { htmlReport } from "../../src/report/html.js";
import { markdownReport } from "../../src/report/markdown.js";
import { terminalReport } from "../../src/report/terminal.js";
import { excerpt, tellsOfFault } from "../../src/result/excerpt.js";
import { foldTraces } from "../../src/result/traces.js";
import { result } from "../gate/results.js";

/** What real programs printed, with their folder renamed to /app. */
const printed = (name) => readFileSync(join(import.meta.dirname, "output", `${name}.txt`), "utf8");
const traffic = (count) => Array.from({ length: count }, (_, n) => `GET /errors/${n} 200\n`).join("");
const ROOM = { lines: 20, characters: 4000 };

const CAUSES = [
  ["rails-boot", "key not found", "shop.rb:9"],
  ["rails-request", "NoMethodError (undefined method", "shop.rb:14"],
  ["rspec", "got: 120.0", "cart_spec.rb:3"],
  ["minitest", "NoMethodError: undefined method", "cart_test.rb:4"],
  ["pytest-json", "JSONDecodeError: Expecting value: line 1", "test_json.py:3"],
  ["django-migrate", "OperationalError: no such table: orders", "manage.py"],
  ["gunicorn", "KeyError: ", "settings.py"],
  ["node-cause", "connect ECONNREFUSED", "cause.js:4"],
  ["node-syntax", "SyntaxError: Unexpected identifier", "syntax.js:3"],
  ["java", "NumberFormatException: For input string", "Shop.java:2"],
  ["go", "panic: assignment to entry in nil map", "main.go:4"],
  ["rust", "PORT must be set", "main.rs:1"],
];

test.each(CAUSES)("%s: the cause and its place are shown, and no library, however the log goes on", (name, ...told) => {
  const log = traffic(50) + printed(name);
  for (const text of [log, log + traffic(300), log.replaceAll("\n", "\r\n")]) {
    const shown = excerpt(text, ROOM);
    for (const words of told) expect(shown).toContain(words);
    expect(shown).not.toMatch(/dist-packages|\/gems\/|node:internal|\/rustc\/|def raw_decode/);
  }
});

test.each(CAUSES)("%s: every report has the cause, from a command, a case or a log", (name, cause) => {
  const text = excerpt(traffic(50) + printed(name), ROOM);
  const failures = [
    { expected: "exit code 0", actual: `exit code 1\n${text}` },
    { tests: [{ name: "case", status: "fail", durationMs: 1, actual: printed(name) }] },
    { otherLogs: [{ service: "worker", text }] },
  ];
  for (const failure of failures) {
    const ran = result("c1", { a: { status: "fail", ...failure } });
    const annotations = findingAnnotations(testFindings(ran)).map(({ message }) => message);
    const reports = [terminalReport(ran, { color: false }), markdownReport(ran), htmlReport(ran), annotations.join()];
    for (const report of reports) expect(report).toContain(cause);
  }
});

test("traffic and the names of passing tests tell of no fault", () => {
  const calm = [traffic(1), "✓ handles an error", "level=info errors=0", "ok=3 FAILED=0", "started at 10:00"];
  const faults = ['{"level":"error"}', "12:00 [error] 7#7: connect() failed", "ERROR:  no such row", "fatal: bad ref"];
  expect([...calm, ...faults].filter(tellsOfFault)).toEqual(faults);
});

test("an excerpt keeps to its room, holds only the text's own lines, and leaves short plain text as it is", () => {
  const line = fc.oneof(fc.string(), fc.constantFrom(...CAUSES.flatMap(([name]) => printed(name).split("\n"))));
  const property = fc.property(fc.array(line, { maxLength: 200, size: "max" }), (lines) => {
    const text = lines.join("\n");
    const shown = excerpt(text, { lines: 10, characters: 1000 }).split("\n");
    const said = shown.filter((each) => each !== "...");
    expect(said.length).toBeLessThanOrEqual(10);
    expect(said.join("\n").length).toBeLessThanOrEqual(1000);
    expect(said.filter((each) => !text.includes(each) && !each.includes(" ... "))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
  expect(excerpt("one\n\n  two\n", ROOM)).toBe("one\n\n  two");
  expect(excerpt(`start ${"x".repeat(1e6)} end`, ROOM)).toMatch(/^start x{2000,3000} \.\.\. x{900,1000} end$/);
});

test("folding a trace twice changes nothing", () => {
  for (const [name] of CAUSES) expect(foldTraces(foldTraces(printed(name)))).toBe(foldTraces(printed(name)));
});

test("an error page is read as its words", () => {
  const page = `<!DOCTYPE html><title>KeyError\n at /orders</title><style>b { x: y }</style><h1>KeyError at /orders</h1>
    <pre>&#x27;gross&#x27; &lt;b&gt;</pre><script>if (a < b) {}</script>`;
  expect([textOfPage(page), textOfPage('{"error": "<b>"}')]).toEqual(["KeyError at /orders\n'gross' <b>", undefined]);
});
