import { counted } from "../result/counted.js";
import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";

/** The outcome in a few words, none of them a user's. */
export function headline(result: RunResult, decision?: Decision): string {
  if (result.interrupted) return "testenv was interrupted";
  if (!decision) return RUN_HEADLINES[result.verdict];
  if (decision.decision === "error") return "testenv could not judge this change";
  if (decision.decision === "pass") {
    const excused = decision.tests.some((test) => test.class === "quarantined");
    return `testenv passed: this change broke nothing${excused ? " outside the quarantine" : ""}`;
  }
  const blocking = decision.tests.filter((test) => test.blocking);
  const broken = blocking.filter((test) => ["regression", "new-failure", "new-flake"].includes(test.class)).length;
  if (broken > 0) return `testenv blocked this change: ${counted(broken, "test")} broke`;
  if (decision.problems.length > 0) return "testenv blocked this change: a step or check failed";
  return `testenv blocked this change: ${counted(blocking.length, "test")} no longer ran`;
}

const RUN_HEADLINES = {
  pass: "testenv passed",
  fail: "testenv failed",
  skip: "testenv ran no test",
  error: "testenv could not finish",
};
