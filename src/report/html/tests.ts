import { type Test, testsOf } from "../../gate/decision/tests.js";
import { counted } from "../../result/counted.js";
import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { type Content, markup } from "../markup.js";
import { duration } from "../style.js";
import { badge, expectedAndActual, folded, historyStrip, type KeptFiles, keptFile, section, table } from "./parts.js";

interface Row {
  name: string;
  kind: string;
  note?: string;
  outcomes?: string;
  test?: Test;
}

/** Past this many, the tests that simply passed are folded away. */
const MAX_OPEN = 50;
const WITHOUT_DECISION = ["fail", "error", "flaky", "skip", "pass"];

/** Every test, the gravest first, with its history and its evidence. */
export function testsSection(result: RunResult, decision: Decision | undefined, files: KeptFiles): Content {
  const rows = rowsOf(result, decision);
  if (rows.length === 0) return undefined;
  const hasHistory = rows.some(({ outcomes }) => outcomes);
  const list = (some: Row[]): Content =>
    some.length > 0 &&
    table(
      ["Outcome", "Test", hasHistory ? "History" : "", "Time"],
      some.map((row) => cellsOf(row, files)),
    );
  const isRoutine = ({ kind }: Row): boolean => rows.length > MAX_OPEN && (kind === "pass" || kind === "new");
  const routine = rows.filter(isRoutine);
  return section("tests", "Tests", [
    list(rows.filter((row) => !isRoutine(row))),
    routine.length > 0 && folded(`${counted(routine.length, "test")} passed`, list(routine)),
  ]);
}

/** A test's attempts and kept files. An action that has cases shows its files once, beside the logs. */
export function evidenceOf({ record, action }: Test, files: KeptFiles): Content {
  const own = record === action ? (action.artifacts ?? []) : [];
  const attempts = (record.attempts?.length ?? 0) > 1 ? (record.attempts ?? []) : [];
  const paths = new Set([...attempts.map(({ evidenceRef }) => evidenceRef), record.evidenceRef, ...own]);
  const rows = attempts.map(({ status, reason, durationMs }) => [badge(status), reason, duration(durationMs)]);
  return [
    rows.length > 0 && folded(counted(rows.length, "attempt"), table(["Outcome", "Reason", "Time"], rows)),
    [...paths].map((path) => path && keptFile(path, files)),
  ];
}

function rowsOf(result: RunResult, decision: Decision | undefined): Row[] {
  const tests = testsOf(result);
  const judged = (decision?.tests ?? []).map(({ name, class: kind, reason, outcomes, definitionChanged }): Row => {
    const note = (kind !== "pass" && kind !== "new") || definitionChanged ? reason : undefined;
    return { name, kind, note, outcomes, test: tests.get(name) };
  });
  const listed = new Set(judged.map(({ name }) => name));
  const history = new Map(Object.entries(result.history ?? {}));
  const others = [...tests.values()].flatMap((test): Row[] => {
    const { name, outcome, record } = test;
    const kind = outcome === "flaky" ? "flaky" : record.status;
    const note = outcome === "skipped" ? record.reason : undefined;
    return listed.has(name) ? [] : [{ name, kind, note, outcomes: history.get(name)?.outcomes, test }];
  });
  others.sort((one, other) => WITHOUT_DECISION.indexOf(one.kind) - WITHOUT_DECISION.indexOf(other.kind));
  return [...judged, ...others];
}

function cellsOf({ name, kind, note, outcomes, test }: Row, files: KeptFiles): Content[] {
  const title = [markup`<span class="name">${name}</span>`, note && markup` <span class="quiet">${note}</span>`];
  const failure = test?.outcome === "failed" && [
    test.record.reason && markup`<p class="reason">${test.record.reason}</p>`,
    expectedAndActual(test.record),
  ];
  const more = markup`${failure}${test && evidenceOf(test, files)}`;
  const ran = test !== undefined && test.outcome !== "skipped";
  return [
    badge(kind),
    more.source ? folded(title, more) : markup`<div class="plain">${title}</div>`,
    historyStrip(outcomes),
    ran && duration(test.record.durationMs),
  ];
}
