import { flakyRuns } from "../../gate/decision/history.js";
import { counted } from "../../result/counted.js";
import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { type Finding, warningsOf } from "../findings.js";
import { andMore, code, folded, prose, table } from "./text.js";

const RECENT_RUNS = 15;
const MOST_ATTEMPTS = 3;
const OUTCOME_MARKS: Record<string, string> = { p: "🟩", k: "🟨", f: "🟥", s: "⬜" };
export const OUTCOME_LEGEND = "Oldest first: 🟩 passed, 🟨 flaky, 🟥 failed, ⬜ skipped.";
const STATUS_MARKS = { pass: "✅ pass", fail: "❌ fail", error: "⚠️ error", skip: "➖ skip" };

export function flakySection(tests: Finding[], room: number): string[] {
  const flaky = tests.filter(({ kind }) => kind === "flaky");
  if (flaky.length === 0) return [];
  const rows = listing(["Test", "Attempts", "Recent runs of the base branch"], flaky, room, (test) => {
    // For one that was repeated, the judgement has the counts, and any doubt that is left.
    const attempts =
      test.attempts.length > MOST_ATTEMPTS && test.judgement
        ? prose(test.judgement)
        : test.attempts.slice(0, 20).join(" → ");
    return [code(test.name), attempts, history(test.outcomes)];
  });
  const legend = flaky.some((test) => test.outcomes) ? OUTCOME_LEGEND : "";
  return ["### Flaky", rows, legend];
}

/** Tests that do not block. What a change took away or loosened is in plain sight, and the rest is folded. */
export function otherTestsSections(tests: Finding[], room: number): string[] {
  const allowed = (...kinds: Finding["kind"][]): Finding[] =>
    tests.filter(({ kind, blocking }) => !blocking && kinds.includes(kind));
  const rows = (some: Finding[], why: (test: Finding) => string | undefined): string =>
    listing(["Test", "Note"], some, room, (test) => [code(test.name), prose(why(test) ?? "", 200)]);
  const [changed, known, better] = [allowed("removed", "pass"), allowed("known-failure"), allowed("fixed", "new")];
  const judgement = (test: Finding): string | undefined => test.judgement;
  const quarantined = allowed("quarantined");
  return [
    ...(quarantined.length > 0 ? ["### In quarantine", rows(quarantined, judgement)] : []),
    ...(changed.length > 0 ? ["### Removed or changed", rows(changed, judgement)] : []),
    known.length > 0
      ? folded(
          `${counted(known.length, "known failure")}, already failing on the base`,
          rows(known, (test) => test.reason ?? test.judgement),
        )
      : "",
    better.length > 0 ? folded(counted(better.length, "fixed or new test"), rows(better, judgement)) : "",
  ];
}

export function warningsSection(result: RunResult, decision: Decision | undefined, room: number): string[] {
  const warnings = warningsOf(result, decision);
  if (warnings.length === 0) return [];
  const shown = Math.min(room, 10);
  const items = warnings.slice(0, shown).map((warning) => `- ${prose(warning)}`);
  return ["### Warnings", items.join("\n"), ...andMore(warnings, shown)];
}

export function isolationSection(result: RunResult, room: number): string[] {
  const checks = result.phases.flatMap((phase) => phase.isolationChecks);
  if (checks.length === 0) return [];
  const tally = Object.entries({ fail: "failed", error: "could not look", pass: "passed", skip: "did not apply" })
    .map(([status, name]) => ({ name, count: checks.filter((check) => check.status === status).length }))
    .flatMap(({ name, count }) => (count > 0 ? [`${count} ${name}`] : []));
  const rows = listing(["Check", "Status", "What it looked at"], checks, room, ({ check, status, detail }) => {
    return [code(check, 80), STATUS_MARKS[status], prose(detail ?? "", 300)];
  });
  return [folded(`Isolation checks: ${tally.join(", ")}`, rows)];
}

function listing<Item>(headings: string[], items: Item[], room: number, cells: (item: Item) => string[]): string {
  return [table(headings, items.slice(0, room).map(cells)), ...andMore(items, room)].join("\n\n");
}

export function outcomeMarks(outcomes: string): string {
  return [...outcomes.slice(-RECENT_RUNS)].map((letter) => OUTCOME_MARKS[letter] ?? "").join("");
}

function history(outcomes = ""): string {
  if (outcomes === "") return "none stored";
  return `${outcomeMarks(outcomes)} flaky in ${flakyRuns({ outcomes })} of ${outcomes.length}`;
}
