import { distinctNames } from "../../gate/decision/tests.js";
import type { TestResult } from "../../result/schema.js";
import { fingerprint } from "../fingerprint.js";
import type { Source, Sources } from "./place.js";
import type { Case, Fault } from "./report.js";

/** Class and suite names that runners make up, and that tell no case from another. */
const FILLERS = new Set(["", "test", "pytest"]);
const LONGEST_REASON = 300;

export interface Reading {
  sources: Sources;
  /** Takes what varies between runs out of a text. */
  steady(text: string): string;
  /** The action's. */
  definition: string;
}

/** One test for each case. Cases of one name are numbered by file, then in the order of the reports. */
export function testsOf(cases: Case[], reading: Reading): TestResult[] {
  const taken = new Set<string>();
  const distinct = distinctNames(taken);
  // Runners that work in parallel report files in any order.
  const fileOf = ({ attributes }: Case): string => attributes.file ?? "";
  const ordered = cases.toSorted((a, b) => Number(fileOf(a) > fileOf(b)) - Number(fileOf(a) < fileOf(b)));
  return ordered.map((one) => {
    const name = distinct(nameOf(one, reading));
    taken.add(name);
    return testOf(name, one, reading);
  });
}

function nameOf({ suites, attributes }: Case, { sources }: Reading): string {
  const { classname = "", name = "" } = attributes;
  // node:test keeps the path to a case in nested suites. Most others put it in `classname`.
  const above = FILLERS.has(classname) ? suites.filter((suite) => !FILLERS.has(suite)) : [classname];
  const parts = [...above, name].map((part) => (part.startsWith("/") ? (sources.find(part) ?? part) : part).trim());
  return [...new Set(parts)].filter((part) => part !== "").join(" > ") || "(unnamed)";
}

function testOf(name: string, { attributes, faults, skipped }: Case, reading: Reading): TestResult {
  const { sources, definition } = reading;
  const durationMs = Math.max(0, Math.round(Number(attributes.time?.replaceAll(",", "")) * 1000) || 0);
  const file = sources.find(attributes.file ?? attributes.classname ?? "");
  const declared: Source | undefined = file ? { file, line: Number(attributes.line) || undefined } : undefined;
  const test = { name, durationMs, definition, source: declared };
  // node:test reports a failing `todo` as both skipped and failed, and exits with 0.
  if (skipped !== undefined) return { ...test, status: "skip", skipped: "declared", reason: skipped || "skipped" };
  const [first] = faults;
  if (!first) return { ...test, status: "pass" };
  const frames = sources.framesIn(first.text).filter((frame) => sources.find(frame.file));
  const told = (first.message || first.text).trim().split("\n", 1)[0] || first.type || first.kind;
  return {
    ...test,
    status: faults.some(({ kind }) => kind === "failure") ? "fail" : "error",
    reason: told.slice(0, LONGEST_REASON),
    actual: faults.map(({ text, message }) => text.trim() || message).join("\n") || undefined,
    signature: fingerprint(faults.map((fault) => wayOf(fault, reading))),
    source: frames.find((frame) => frame.file === file) ?? frames[0] ?? declared,
  };
}

/** A failure's type and place. A report that gives no place leaves only its words to go by. */
function wayOf({ kind, type, message = "", text }: Fault, { sources, steady }: Reading): unknown {
  const named = /\b[A-Z]\w*(?:Error|Exception)\b/.exec(`${message}\n${text}`)?.[0];
  const frames = sources.framesIn(text);
  const own = frames.filter(({ file }) => sources.find(file));
  const places = (own.length > 0 ? own : frames).map((frame) => sources.describe(frame));
  return [kind, type, named, places.length > 0 ? places : steady(`${message}\n${text}\n`)];
}
