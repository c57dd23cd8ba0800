import { shortCommit } from "../gate/decision/lineage.js";
import { testsOf } from "../gate/decision/tests.js";
import { counted } from "../result/counted.js";
import type { Decision, TestClass } from "../result/decision.js";
import type { RunResult, Status } from "../result/schema.js";
import { TEST_CLASSES } from "../result/vocabulary.js";

export interface Count {
  kind: TestClass | Status;
  /** Such as `2 regressions`. */
  text: string;
  blocking: boolean;
}

const CLASS_NAMES: Record<TestClass, [one: string, many: string]> = {
  regression: ["regression", "regressions"],
  "new-failure": ["new failure", "new failures"],
  "new-flake": ["new flake", "new flakes"],
  "not-run": ["not run", "not run"],
  removed: ["removed", "removed"],
  quarantined: ["in quarantine", "in quarantine"],
  flaky: ["flaky", "flaky"],
  "known-failure": ["known failure", "known failures"],
  fixed: ["fixed", "fixed"],
  new: ["new", "new"],
  pass: ["passed", "passed"],
};

const STATUS_NAMES: [Status, string][] = [
  ["fail", "failed"],
  ["error", "in error"],
  ["skip", "skipped"],
  ["pass", "passed"],
];

const BASELINES = { base: "the base", ancestor: "the base's ancestor", "base-run": "a fresh run of the base" };

/** How many tests there are of each class, or of each status when there is no decision. The gravest come first. */
export function tally(result: RunResult, decision?: Decision): Count[] {
  if (decision) {
    return TEST_CLASSES.flatMap((kind) => {
      const tests = decision.tests.filter((test) => test.class === kind);
      const blocking = tests.some((test) => test.blocking);
      return tests.length === 0 ? [] : [{ kind, text: counted(tests.length, ...CLASS_NAMES[kind]), blocking }];
    });
  }
  const tests = [...testsOf(result).values()];
  return STATUS_NAMES.flatMap(([kind, name]) => {
    const { length } = tests.filter(({ record }) => record.status === kind);
    return length === 0 ? [] : [{ kind, text: `${length} ${name}`, blocking: false }];
  });
}

/** What the candidate was compared with. `asCode` sets off the commit, which is a user's text. */
export function comparison({ baseline }: Decision, asCode = (commit: string): string => commit): string {
  if (!baseline) return "no baseline to compare with";
  const commit = baseline.commit ? ` ${asCode(shortCommit(baseline.commit))}` : "";
  return `compared with ${BASELINES[baseline.from]}${commit}`;
}
