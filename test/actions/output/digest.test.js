import fc from "fast-check";
import { expect, test } from "vitest";
import { OutputDigest } from "../../../src/actions/output/digest.js";
import { normalizeOutput } from "../../../src/actions/output/normalize.js";
import { context } from "./context.js";

const steady = normalizeOutput(context);

function digest(...chunks) {
  const digesting = new OutputDigest(steady);
  for (const chunk of chunks) digesting.push(Buffer.from(chunk));
  return digesting.end();
}

test.each([
  ["durations", "✓ slow 312ms\nDone in 1m 3.5s (0.2 seconds)", "✓ slow\nDone in 9s (12 seconds)"],
  [
    "timestamps",
    "2027-01-01T06:38:16.123Z [06:38:16] 1798785496123",
    "2027-02-03T16:00:01.9Z [16:00:01] 1798799999000",
  ],
  ["dates in words", "Fri Jan  1 06:38:16 UTC 2027", "Sat Feb 13 01:02:03 UTC 2027"],
  [
    "ids",
    "0f8fad5b-d9cb-469f-a165-70867728950e 3f2a9c1 0x7f3a2c001",
    "7c9e6679-7425-40de-944b-e07fc1f90ae7 b00e51d 0x55d0c0a9f",
  ],
  ["addresses", "connect 172.18.0.3:5432 from 127.0.0.1:51234", "connect 172.21.0.2:5432 from 127.0.0.1:40001"],
  ["processes and seeds", "(node:123) pid=123 seed 4", "(node:98765) pid=98765 seed 81"],
  ["colours and redrawn lines", "\x1b[31mred\x1b[0m\r\n10%\r100%\n", "red\n10%\r60%\r100%\n"],
  ["temporary folders", "/tmp/tmp.Xa81/f and /s/t/pytest-1/f", "/tmp/tmp.Qq02/f and /s/t/pytest-2/f"],
  ["the order of verdicts", "ok a\nFAIL b\n  why\nTotal", "FAIL b\n  why\nok a\nTotal"],
  ["the order of paragraphs", "a\nwhy a\n\nb\nwhy b\n\n", "b\nwhy b\n\na\nwhy a\n\n"],
])("ignores %s", (_, one, other) => {
  expect(digest(one)).toBe(digest(other));
});

test.each([
  ["counts", "1 failed", "2 failed"],
  ["values", "expected 200, got 404", "expected 200, got 500"],
  ["long numbers", "total 1000000", "total 2000000"],
  ["files", "FAIL /repo/a/index.test.js", "FAIL /repo/b/index.test.js"],
  ["routes", "GET /api/users/1 failed", "GET /api/orders/1 failed"],
  ["a repeated line", "FAIL check\n", "FAIL check\nFAIL check\n"],
  ["which check a bare verdict follows", "users\nok\norders\nFAILED", "users\nFAILED\norders\nok"],
  ["how far a script got", "ok one\nok two\n", "ok one\n"],
])("tells apart %s", (_, one, other) => {
  expect(digest(one)).not.toBe(digest(other));
});

test("does not depend on how the output was split", () => {
  const piece = fc.constantFrom("\n", "\n\n", "ok é\n", "12ms ", "word ", "x".repeat(40_000));
  const property = fc.property(fc.array(piece, { maxLength: 12 }), fc.nat(), (pieces, seed) => {
    const bytes = Buffer.from(pieces.join(""));
    const cut = seed % (bytes.length + 1);
    expect(digest(bytes.subarray(0, cut), bytes.subarray(cut))).toBe(digest(bytes));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
