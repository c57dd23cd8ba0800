import type { TestResult } from "../../result/schema.js";
import { foldReruns, inventionsAmong } from "./dialects.js";
import { type Identity, identify } from "./names.js";
import type { Source } from "./place.js";
import type { Case, Fault } from "./report.js";
import type { Normalizing } from "./signature.js";
import { signatureOfCase } from "./signature.js";

const LONGEST_REASON = 300;

export interface Reading extends Normalizing {
  /** The action's. */
  definition: string;
  /** Whether the command exited with 0. */
  exitedWell: boolean;
}

/** One test for each case, in the order of the reports. */
export function testsOf(written: Case[], reading: Reading): TestResult[] {
  const cases = foldReruns(written, reading.exitedWell);
  // Namesakes are numbered by file, since runners that work in parallel report files in any order.
  const fileOf = ({ attributes }: Case): string => attributes.file ?? "";
  const byFile = cases.toSorted((a, b) => Number(fileOf(a) > fileOf(b)) - Number(fileOf(a) < fileOf(b)));
  const identities = new Map(identify(byFile, reading.sources).map((identity, index) => [byFile[index], identity]));
  const inventionOf = inventionsAmong(cases);
  return cases.map((one) => {
    const test = testOf(identities.get(one) as Identity, one, reading);
    if (test.status === "skip") return test;
    return Object.assign(test, { invented: inventionOf(one, test.file), attempts: attemptsOf(one, test) });
  });
}

function testOf(identity: Identity, { attributes, faults, skipped }: Case, reading: Reading): TestResult {
  const { sources, definition } = reading;
  const durationMs = Math.max(0, Math.round(Number(attributes.time?.replaceAll(",", "")) * 1000) || 0);
  const { file } = identity;
  const declared: Source | undefined = file ? { file, line: Number(attributes.line) || undefined } : undefined;
  const test = { ...identity, durationMs, definition, source: declared };
  // node:test reports a failing `todo` as both skipped and failed. pytest's error in a skipped test's teardown counts.
  if (skipped !== undefined && !faults.some(({ kind }) => kind === "error")) {
    return { ...test, status: "skip", skipped: "declared", reason: skipped || "skipped" };
  }
  const [first] = faults;
  if (!first) return { ...test, status: "pass" };
  const frames = sources.framesIn(first.text).filter((frame) => sources.find(frame.file));
  return {
    ...test,
    ...failureOf(faults),
    signature: signatureOfCase(faults, reading),
    source: frames.find((frame) => frame.file === file) ?? frames[0] ?? declared,
  };
}

function attemptsOf({ reruns }: Case, { status, durationMs, reason, actual }: TestResult): TestResult["attempts"] {
  if (reruns.length === 0) return undefined;
  return [...reruns.map((fault) => ({ ...failureOf([fault]), durationMs: 0 })), { status, durationMs, reason, actual }];
}

function failureOf(faults: Fault[]): Pick<TestResult, "status" | "reason" | "actual"> {
  const { message, text, type, kind } = faults[0] as Fault;
  return {
    status: faults.some((fault) => fault.kind === "failure") ? "fail" : "error",
    reason: ((message || text).trim().split("\n", 1)[0] || type || kind).slice(0, LONGEST_REASON),
    actual: faults.map((fault) => fault.text.trim() || fault.message).join("\n") || undefined,
  };
}
