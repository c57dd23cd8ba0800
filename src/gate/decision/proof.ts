import type { JudgedTest } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { baselineFrom } from "./baseline.js";
import { decide } from "./decide.js";
import { lineageOf, sameLineage } from "./lineage.js";
import { problemsOf } from "./problems.js";
import { settingsFrom } from "./settings.js";
import { type Test, testsOf } from "./tests.js";

export interface Proof {
  proven: boolean;
  /** The tests that went from red to green. */
  fixed: string[];
  /** Why it is no proof. */
  problems: string[];
  warnings: string[];
}

/** Whether every test that failed in `red` passes in `green`, unchanged, and no other test broke. */
export function prove(red: RunResult, green: RunResult): Proof {
  const decision = decide(green, { baseline: baselineFrom(red, "base"), history: new Map(), settings: settingsFrom() });
  const judged = new Map(decision.tests.map((test) => [test.name, test]));
  const failed = [...testsOf(red).values()].filter(({ outcome }) => outcome === "failed");
  const failedNames = new Set(failed.map(({ name }) => name));
  const greenActions = new Map(green.actions.map((action) => [action.name, action]));

  const problems = problemsOf(red).map(({ message }) => `in the red run, ${message}`);
  if (!sameLineage(lineageOf(red), lineageOf(green))) {
    problems.push("the runs are of different repos, manifests, profiles or parameters");
  }
  if (failed.length === 0) problems.push("no test failed in the red run");
  const fixed: string[] = [];
  for (const test of failed) {
    const flaw = flawOf(test, judged.get(test.name));
    if (flaw) problems.push(`"${test.name}" ${flaw}`);
    else fixed.push(test.name);
  }
  for (const { name, status } of red.actions) {
    if (status === "pass" && green.selection && !greenActions.has(name)) {
      problems.push(`"${name}" passed in the red run, and the green run left it out`);
    }
  }
  const others = decision.tests.filter(({ name }) => !failedNames.has(name));
  problems.push(
    ...others.filter(({ blocking }) => blocking).map((test) => `"${test.name}" ${brokenHow(test)} in the green run`),
    ...decision.problems.map((message) => `in the green run, ${message}`),
  );
  const warnings = others.flatMap((test) => {
    if (test.class === "removed") return [`"${test.name}" is gone or skipped in the green run`];
    return test.definitionChanged ? [`the definition of "${test.name}" changed between the runs`] : [];
  });
  return { proven: problems.length === 0, fixed, problems, warnings };
}

function flawOf(red: Test, green: JudgedTest | undefined): string | undefined {
  if (red.record === red.action && red.record.status === "error") {
    return "ended in an error in the red run, which shows nothing about the code";
  }
  if (!green || green.class === "removed") return "did not run in the green run";
  if (green.definitionChanged) return "has another definition in the green run";
  if (green.class === "flaky") return "passed only on a retry in the green run";
  return green.class === "fixed" ? undefined : "still fails in the green run";
}

function brokenHow(test: JudgedTest): string {
  return test.class === "not-run" ? "did not run" : test.class === "regression" ? "regressed" : "fails";
}
