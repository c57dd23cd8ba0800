import { type Decision, TEST_CLASSES, type TestClass } from "../../result/decision.js";
import type { RunResult, Status } from "../../result/schema.js";
import { headline } from "../headline.js";
import { code, counted } from "./text.js";

const ICONS = { pass: "✅", block: "❌", fail: "❌", error: "⚠️", skip: "⚠️" };

const CLASS_NAMES: Record<TestClass, [one: string, many: string]> = {
  regression: ["regression", "regressions"],
  "new-failure": ["new failure", "new failures"],
  "not-run": ["not run", "not run"],
  removed: ["removed", "removed"],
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

const BASELINES = {
  base: "the base",
  ancestor: "the base's ancestor",
  "base-run": "a fresh run of the base",
};

/** The decision, the tally, and what was tested against what. */
export function overview(
  result: RunResult,
  { decision, variant }: { decision?: Decision; variant?: string },
): string[] {
  const { repo, manifest, profile, shard, commit, totalDurationMs } = result;
  const facts = [
    code(repo, 80),
    manifest && manifest !== ".testenv/manifest.yaml" && code(manifest),
    profile && profile !== "default" && `profile ${code(profile, 80)}`,
    variant && code(variant),
    shard && `shard ${shard.index} of ${shard.total}`,
    commit && `commit ${code(commit.slice(0, 7))}`,
    decision && comparison(decision),
    `${(totalDurationMs / 1000).toFixed(1)} s`,
  ];
  return [
    `## ${ICONS[decision?.decision ?? result.verdict]} ${headline(result, decision)}`,
    (decision ? classTally(decision) : statusTally(result)).join(" · "),
    facts.filter(Boolean).join(" · "),
  ];
}

function comparison({ baseline }: Decision): string {
  if (!baseline) return "no baseline to compare with";
  return `compared with ${BASELINES[baseline.from]}${baseline.commit ? ` ${code(baseline.commit.slice(0, 7))}` : ""}`;
}

function classTally(decision: Decision): string[] {
  return TEST_CLASSES.flatMap((name) => {
    const tests = decision.tests.filter((test) => test.class === name);
    const text = counted(tests.length, ...CLASS_NAMES[name]);
    return tests.length === 0 ? [] : [tests.some((test) => test.blocking) ? `**${text}**` : text];
  });
}

function statusTally(result: RunResult): string[] {
  const tests = result.actions.flatMap((action) => {
    const cases = action.tests ?? [];
    // A command can fail although none of its cases did.
    return cases.some((test) => test.status === action.status) ? cases : [...cases, action];
  });
  return STATUS_NAMES.flatMap(([status, name]) => {
    const { length } = tests.filter((test) => test.status === status);
    return length === 0 ? [] : [`${length} ${name}`];
  });
}
