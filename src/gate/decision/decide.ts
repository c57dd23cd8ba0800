import type { Decision, JudgedTest, TestClass } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { TEST_CLASSES } from "../../result/vocabulary.js";
import { absenceJudge } from "./absent.js";
import type { Baseline } from "./baseline.js";
import { type Classification, classify, definitionChanged } from "./classify.js";
import type { Histories } from "./history.js";
import { problemsOf, type RunProblem } from "./problems.js";
import type { Settings } from "./settings.js";
import { counterparts, type Test, testsOf } from "./tests.js";
import { warningsAbout } from "./warnings.js";

/** All that is known of the base branch. */
export interface BaseData {
  baseline: Baseline | undefined;
  history: Histories;
  settings: Settings;
}

const BLOCKING: readonly TestClass[] = ["regression", "new-failure", "not-run"];

/** The gate's decision. Tests are listed worst first. */
export function decide(candidate: RunResult, baseData: BaseData, moreProblems: RunProblem[] = []): Decision {
  const now = testsOf(candidate);
  const tests = judgeTests(candidate, now, baseData);
  const problems = problemsOf(candidate, moreProblems);
  const blocked = problems.length > 0 || tests.some(({ blocking }) => blocking);
  if (!blocked && nothingRan(candidate, now)) problems.push({ status: "error", message: "every action was skipped" });
  const { baseline } = baseData;
  return {
    decision: problems.some(({ status }) => status === "error") ? "error" : blocked ? "block" : "pass",
    baseline: baseline
      ? { commit: baseline.commit, slot: baseline.slot, endedAt: baseline.endedAt, from: baseline.from }
      : null,
    tests,
    problems: problems.map(({ message }) => message),
    warnings: warningsAbout(now, tests, baseData.history),
  };
}

function judgeTests(candidate: RunResult, now: Map<string, Test>, baseData: BaseData): JudgedTest[] {
  const { baseline, history, settings } = baseData;
  const then = testsOf(baseline ?? { actions: [] });
  const counterpart = counterparts(baseline);
  const judged: JudgedTest[] = [];
  const add = ({ name, action }: Test, classification: Classification, changed = false): void => {
    judged.push({
      name,
      class: classification.class,
      blocking:
        BLOCKING.includes(classification.class) || (classification.class === "removed" && settings.removed === "block"),
      reason:
        changed && classification.class !== "regression"
          ? `${classification.reason}; its definition has changed`
          : classification.reason,
      action: action.name,
      outcomes: history.get(name)?.outcomes,
      definitionChanged: changed || undefined,
    });
  };

  for (const test of now.values()) {
    if (test.outcome === "skipped") continue;
    const before = counterpart(test);
    const classification = classify(test, {
      before,
      history: history.get(test.name),
      hasBaseline: baseline !== undefined,
    });
    add(test, classification, before && definitionChanged(test, before));
  }
  const judgeAbsence = absenceJudge(candidate);
  for (const before of then.values()) {
    const test = now.get(before.name);
    const classification = test && test.outcome !== "skipped" ? undefined : judgeAbsence(before, test);
    if (classification) add(before, classification);
  }
  return judged.sort((one, other) => TEST_CLASSES.indexOf(one.class) - TEST_CLASSES.indexOf(other.class));
}

/** One shard may have nothing to do: that is for the merged result to say. */
function nothingRan({ verdict, shard }: RunResult, tests: Map<string, Test>): boolean {
  if ((shard?.total ?? 1) > 1 || [...tests.values()].some(({ outcome }) => outcome !== "skipped")) return false;
  return verdict === "skip" || tests.size > 0;
}
