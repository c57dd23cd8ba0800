import type { ActionResult, RunResult, TestResult } from "../../result/schema.js";
import { mergePhases, settle } from "./phases.js";
import { distinctNames } from "./tests.js";

type Attempt = NonNullable<TestResult["attempts"]>[number];

/** The result so far, with one more attempt. An action that the retry never reached keeps its earlier record. */
export function mergeAttempt(before: RunResult, retry: RunResult): RunResult {
  const again = new Map(retry.actions.map((action) => [action.name, action]));
  const actions = before.actions.map((action) => mergeAction(action, again.get(action.name)));
  // The test phase's hooks and assertions may need every action, and a retry can stop short of the last.
  const ranToTheEnd = again.has(before.actions.at(-1)?.name ?? "");
  const retryPhases = retry.phases.filter(({ phase }) => phase !== "test" || ranToTheEnd);
  return settle({
    ...before,
    ...(retry.interrupted && { interrupted: true }),
    endedAt: retry.endedAt,
    totalDurationMs: Math.max(before.totalDurationMs, Date.parse(retry.endedAt) - Date.parse(before.startedAt)),
    phases: mergePhases([before.phases, retryPhases]),
    actions,
    events: [...before.events, ...retry.events],
  });
}

function mergeAction(before: ActionResult, retry: ActionResult | undefined): ActionResult {
  const action = mergeTest(before, retry);
  if (action === before || !before.tests) return action;
  const cases = byDistinctName(before.tests);
  for (const [name, record] of byDistinctName(retry?.tests ?? [])) {
    const earlier = cases.get(name);
    cases.set(name, earlier ? mergeTest(earlier, record) : record);
  }
  return { ...action, tests: [...cases.values()] };
}

function mergeTest<Record extends TestResult>(before: Record, retry: Record | undefined): Record {
  if (!retry || retry.status === "skip") return before;
  if (before.status === "skip") return retry;
  return { ...retry, attempts: [...(before.attempts ?? []).slice(0, -1), attemptOf(before), attemptOf(retry)] };
}

function attemptOf({ status, durationMs, reason, actual, evidenceRef }: TestResult): Attempt {
  return status === "pass" ? { status, durationMs, evidenceRef } : { status, durationMs, reason, actual, evidenceRef };
}

function byDistinctName(cases: TestResult[]): Map<string, TestResult> {
  const byName = new Map<string, TestResult>();
  const distinct = distinctNames(byName);
  for (const record of cases) byName.set(distinct(record.name), record);
  return byName;
}
