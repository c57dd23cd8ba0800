import type { ActionResult, RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { isCrashTest } from "../../result/vocabulary.js";
import { hasSelection, isPartial } from "./baseline.js";
import type { Classification } from "./classify.js";
import { type Diff, wordsOf } from "./diff.js";
import { reachedTests } from "./problems.js";
import { type Test, titleOf } from "./tests.js";

type AbsenceJudge = (before: Test, now: Test | undefined, diff: Diff | undefined) => Classification | undefined;

const GONE: Classification = { class: "removed", reason: "in the baseline, and gone now" };

/** Classifies the baseline's tests that the candidate did not run. Undefined when that is not worth reporting. */
export function absenceJudge(candidate: RunResult): AbsenceJudge {
  const actions = new Map(candidate.actions.map((action) => [action.name, action]));
  const partial = isPartial(candidate);
  const selected = hasSelection(candidate);
  const reached = reachedTests(candidate);
  const summaries = new Map<ActionResult, Summary>();
  const summaryOf = (action: ActionResult): Summary =>
    summaries.get(action) ?? (summaries.set(action, summarize(action)).get(action) as Summary);

  return (before, now, diff) => {
    if (before.record.invented) return undefined;
    const action = now?.action ?? actions.get(before.action.name);
    if (!action && isCrashTest(before.name)) {
      // It is listed only when it fails.
      const isFixed = reached && !partial && before.outcome === "failed";
      return isFixed ? { class: "fixed", reason: "crashed at the baseline, and does not now" } : undefined;
    }
    if (!action) {
      if (partial) return undefined;
      return reached ? GONE : notRun(before, "the run ended before its tests");
    }
    if (!now && action.status !== "skip") {
      if (before.record === before.action) {
        const fixed = before.outcome === "failed" && action.status === "pass";
        return fixed ? { class: "fixed", reason: "failed at the baseline, and passes now" } : undefined;
      }
      if (action.partial) return undefined;
      return vanished(before, summaryOf(action), diff);
    }
    const skip = now?.record ?? action;
    if (before.outcome === "skipped" || skip.skipped === "no-live-stack") return undefined;
    if (skip.skipped === "declared" || skip !== action) {
      const why = skip !== action && whySkipped(summaryOf(action), diff);
      const reason = skip.reason && skip.reason !== "skipped" ? `now skipped: ${skip.reason}` : "now skipped";
      return (why && notRun(before, why)) || { class: "removed", reason };
    }
    // Another runner lists the actions that a selection left out.
    if (selected && skip.skipped === undefined && reached) return undefined;
    return notRun(before, skip.reason ?? "it was skipped");
  };
}

/** What an action's report shows about the cases that are not in it. */
interface Summary {
  /** Why it may have left some out. */
  cutShort: string | undefined;
  words: Set<string>;
  stems: Set<string>;
}

function summarize({ name, status, stoppedEarly, tests = [] }: ActionResult): Summary {
  const ran = tests.filter((test) => test.status !== "skip");
  const invented = tests.find((test) => test.invented && isFailure(test.status));
  const crashed = status === "error" || (isFailure(status) && tests.length === 0);
  const reasons = [
    crashed && `${name} ended without reporting it`,
    stoppedEarly && `${name} stopped at a failure`,
    invented && `${invented.name} ${invented.invented === "file" ? "did not load" : "failed"}`,
  ];
  return {
    cutShort: reasons.find(Boolean) || undefined,
    words: new Set(ran.flatMap((test) => wordsOf(test.name))),
    stems: new Set(ran.map((test) => stemOf(test.name))),
  };
}

/** The action ran, and this case was not in its report. */
function vanished(before: Test, summary: Summary, diff: Diff | undefined): Classification | undefined {
  if (diff?.deletesText(stemOf(titleOf(before.record)))) return GONE;
  if (summary.cutShort) return notRun(before, summary.cutShort);
  if (!diff || before.outcome === "failed" || before.outcome === "skipped") return GONE;
  if (diff.focusedFile) return notRun(before, `the change adds an .only in ${diff.focusedFile}`);
  return looksDeleted(before, summary, diff) ? GONE : notRun(before, "the change does not delete it");
}

/** A name that is put together at run time stands nowhere in the code, so it takes weaker signs. */
function looksDeleted({ record }: Test, { words, stems }: Summary, diff: Diff): boolean {
  const file = record.file ?? record.source?.file;
  if (stems.has(stemOf(record.name)) || (file !== undefined && diff.deletesFrom(file))) return true;
  // A row of a table may share each of its words with another row. Under new runner settings, that is too weak a sign.
  const isRow = !diff.mayHideTests && wordsOf(record.name).every((word) => words.has(word));
  return wordsOf(record.name).some((word) => (isRow || !words.has(word)) && diff.deletesWord(word));
}

function whySkipped({ cutShort }: Summary, diff: Diff | undefined): string | undefined {
  if (diff?.focusedFile) return `the change adds an .only in ${diff.focusedFile}`;
  if (diff?.addsSkip) return undefined;
  return cutShort ?? (diff && "the runner skipped it, though the change does not mark it to be skipped");
}

/** A name without the parameters or numbers at its end. */
function stemOf(name: string): string {
  return name.replace(/\[.*\]$|[\s#(]*\d+\)?$/, "").trim();
}

function notRun(before: Test, why: string): Classification | undefined {
  if (before.outcome !== "passed" && before.outcome !== "flaky") return undefined;
  return { class: "not-run", reason: `passed at the baseline, and did not run: ${why}` };
}
