import { isDeepStrictEqual } from "node:util";
import type { ActionResult, FailureDetail, TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import type { Diff } from "./diff.js";
import { maskNoise } from "./noise.js";
import { compareTexts } from "./same-text.js";
import { type BaseRecord, type Test, titleOf } from "./tests.js";

export type Comparison =
  /** `assumed`: only if what looks like a time or an id is one, which more attempts of the base would show. */
  | { same: true; assumed?: boolean }
  /** `inText`: only in what it says, which may yet turn out to be noise. */
  | { same: false; how: string; inText?: boolean };

const LONGEST_QUOTE = 80;

/** Whether a test fails on the change as it does on the base. */
export function compareFailures(test: Test, before: Test, diff: Diff | undefined): Comparison {
  const [now, then] = [detailsOf(test.record), detailsOf(before.record)];
  // A flag may be added to a command whose output shows that it still fails alike. Another request is another test.
  if (test.record === test.action && definitionChanged(test, before) && !(now[0]?.isOutput && now[0].text !== "")) {
    return { same: false, how: "its definition has changed" };
  }
  if (now.length === 0 || then.length === 0) return compareSignatures(test, before, diff);

  const sameSignature = test.record.signature === before.record.signature;
  const alike = now.filter(({ ending }) => then.some((each) => each.ending === ending));
  if (alike.length === 0) return { same: false, how: "in another way" };
  const placed = alike.filter((detail) => sameSignature || samePlace(detail, then, diff));
  if (placed.length === 0) return { same: false, how: "at another place in the code" };

  const [oldTitle, newTitle] = [titleOf(before.record), titleOf(test.record)];
  const ours = placed.map(({ text }) => text);
  const theirs = then.map(({ text }) => diff?.withNewPaths(text) ?? text);
  const retitled = theirs.map((text) => text.replaceAll(oldTitle, () => newTitle));
  if (ours.some((text) => theirs.includes(text) || retitled.includes(text))) return { same: true };
  const difference = compareTexts(ours, theirs, { anyOrder: sameSignature });
  const moduleMoved = (): boolean => {
    const renamed = theirs.map((text) => diff?.withNewModules(text) ?? text);
    return !isDeepStrictEqual(renamed, theirs) && !compareTexts(ours, renamed, { anyOrder: sameSignature });
  };
  if (!difference || moduleMoved()) return { same: true, assumed: then.length < 2 };
  const [said, says] = [difference.before, difference.now].map((line) => line && quote(line));
  const how = said && says ? `with ${said}, and now with ${says}` : says ? `without ${says}` : `with ${said}`;
  return { same: false, how, inText: true };
}

export function definitionChanged(test: Test, before: Test): boolean {
  const [now, then] = [test, before].map(({ record, action }) => record.definition ?? action.definition);
  if (now && then) return now !== then;
  // Another runner's results have no hash, but they may say what was expected.
  const expectations = [test.record.expected, before.record.expected];
  return !now && !then && !expectations.includes(undefined) && !isDeepStrictEqual(expectations[0], expectations[1]);
}

/** What a command complained of in every attempt, apart from its cases, and in none of the base's. */
export function newErrors(action: ActionResult, before: Test["action"] | undefined): string[] {
  const keyOf = (line: string): string => (/^exit code/.test(line) ? line : maskNoise(line).replaceAll(/\d+/g, "0"));
  const listsOf = (record: ActionResult | undefined): string[][] =>
    (record?.attempts ?? (record ? [record] : [])).flatMap(({ otherErrors }) => (otherErrors ? [otherErrors] : []));
  const known = new Set([...listsOf(before), ...listsOf(before?.stored)].flat().map(keyOf));
  const [first = [], ...others] = listsOf(action);
  const lasts = (key: string): boolean => others.every((list) => list.some((line) => keyOf(line) === key));
  return first.filter((line) => !known.has(keyOf(line)) && lasts(keyOf(line)));
}

export function quote(line: string): string {
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}

/** One for each failed attempt. Those of a stored result of the same commit show noise too. */
function detailsOf(record: BaseRecord | undefined): FailureDetail[] {
  if (!record) return [];
  const details = record.attempts?.flatMap(({ failure }) => failure ?? []) ?? [];
  return [...(details.length === 0 && record.failure ? [record.failure] : details), ...detailsOf(record.stored)];
}

/** Each line that the base always failed at, and that the change left alone, is in the change's trace too. */
function samePlace(now: FailureDetail, then: FailureDetail[], diff: Diff | undefined): boolean {
  const always = (then[0]?.frames ?? []).filter((frame) => then.every(({ frames }) => frames?.includes(frame)));
  return always.every((frame) => {
    const colon = frame.lastIndexOf(":");
    const moved = diff ? diff.moved(frame.slice(0, colon), Number(frame.slice(colon + 1))) : frame;
    return moved === undefined || now.frames?.includes(moved);
  });
}

/** For results of the first release, and of other runners, which have no `failure`. */
function compareSignatures(test: Test, before: Test, diff: Diff | undefined): Comparison {
  const [now, then] = [test.record, before.record];
  const other = { same: false, how: "in another way" } as const;
  if (!now.signature || !then.signature) return isDeepStrictEqual(now.actual, then.actual) ? { same: true } : other;
  if (now === test.action || !now.failure) return now.signature === then.signature ? { same: true } : other;
  // A case's signature leaves out its message, and changes with a harmless edit of its file.
  const { file, line = 0 } = then.source ?? {};
  const moved = diff && file !== undefined && diff.moved(file, line);
  const inPlace = moved === undefined ? diff !== undefined : moved === `${now.source?.file}:${now.source?.line}`;
  if (now.signature !== then.signature && !inPlace) return other;
  if (compareTexts(reasonsOf(now), reasonsOf(then))) return other;
  return { same: true, assumed: now.signature !== then.signature };
}

function reasonsOf(record: TestResult): string[] {
  return (record.attempts ?? [record]).filter(({ status }) => isFailure(status)).map(({ reason = "" }) => reason);
}
