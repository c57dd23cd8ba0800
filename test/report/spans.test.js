import { expect, test } from "vitest";
import { passesOf } from "../../src/report/spans.js";
import { phase, result } from "../gate/results.js";

const startedAt = "2025-01-01T00:00:00.000Z";
const at = (ms, type, more) => ({
  ts: new Date(Date.parse(startedAt) + ms).toISOString(),
  severity: "info",
  type,
  message: type,
  ...more,
});
const drawn = (more) =>
  passesOf(result("c1", {}, { startedAt, ...more })).map(({ spans }) =>
    spans.map(({ label, startMs, endMs, outcome }) => `${label} ${startMs}-${endMs} ${outcome}`),
  );

test("a service lasts until it is ready, or until it was given up on", () => {
  const events = [
    at(0, "phase.start", { phase: "launch" }),
    at(10, "service.start", { payload: { service: "db" } }),
    at(20, "service.start", { payload: { service: "api" } }),
    at(30, "service.ready", { payload: { service: "db" } }),
    at(90, "phase.end", { phase: "launch", payload: { status: "fail" } }),
    at(90, "phase.start", { phase: "teardown" }),
    at(99, "phase.end", { phase: "teardown", payload: { status: "pass" } }),
  ];
  expect(drawn({ events })).toEqual([["launch 0-90 fail", "db 10-30 pass", "api 20-90 open", "teardown 90-99 pass"]]);
});

test("the base run and each retry are passes of their own", () => {
  const attempt = (ms, status) => [
    at(ms, "run.start"),
    at(ms, "action.start", { action: "A" }),
    at(ms + 5, "action.end", { action: "A", payload: { status } }),
  ];
  const events = [
    ...attempt(0, "fail"),
    at(10, "base.start"),
    at(40, "base.end"),
    at(40, "attempt.start"),
    ...attempt(41, "pass"),
  ];
  expect(drawn({ events })).toEqual([["A 0-5 fail"], ["base run 10-40 pass"], ["A 41-46 pass"]]);
});

test("without events the phases are laid end to end", () => {
  const phases = [phase("setup", "skip", { durationMs: 0 }), phase("launch", "pass"), phase("test", "fail")];
  expect(drawn({ phases })).toEqual([["launch 0-1 pass", "test 1-2 fail"]]);
});
