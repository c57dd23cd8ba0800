import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_RESULT_BYTES, readRunResult, validateRunResult } from "../../src/result/read.js";
import { folder } from "../support/repo.js";

const least = {
  resultVersion: "testenv/v1/result",
  verdict: "pass",
  repo: "shop",
  startedAt: "2026-01-01T00:00:00Z",
  endedAt: "2026-01-01T00:00:01Z",
  totalDurationMs: 1000,
  phases: [{ phase: "test", status: "delegated", durationMs: 1 }],
  events: [],
};

function stored(content) {
  return join(folder({ "result.json": content }), "result.json");
}

test("a result needs few fields, keeps unknown ones, and reads delegated as skip", () => {
  expect(readRunResult(stored(`\uFEFF${JSON.stringify({ ...least, later: 1 })}`))).toMatchObject({
    later: 1,
    actions: [],
    phases: [{ status: "skip", assertions: [] }],
  });
});

test("every fault of a result is told with its path", () => {
  expect(
    validateRunResult({ ...least, verdict: "ok", repo: undefined, phases: [{ ...least.phases[0], durationMs: "1" }] }),
  ).toEqual({
    ok: false,
    valid: false,
    errors: [
      { path: "verdict", code: "invalid_value", message: "must be pass, fail, skip or error" },
      { path: "repo", code: "missing_key", message: "is missing" },
      { path: "phases.0.durationMs", code: "invalid_type", message: "must be of type number" },
    ],
  });
});

test("a file that is no result is refused by name", () => {
  expect(() => readRunResult(stored("{"))).toThrow(/result\.json is not JSON/);
  expect(() => readRunResult(stored("{}"))).toThrow(
    /result\.json is not a RunResult: resultVersion: is missing; .*and 5 more/,
  );
  expect(() => readRunResult(join(folder(), "absent.json"))).toThrow(/cannot read the result .*absent\.json/);
  const huge = stored("");
  truncateSync(huge, MAX_RESULT_BYTES + 1);
  expect(() => readRunResult(huge)).toThrow("over the limit of 128 MiB");
});
