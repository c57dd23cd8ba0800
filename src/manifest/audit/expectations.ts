import { findKind, othersExpecting } from "../../actions/kinds/declarations.js";
import type { CallKind } from "../../actions/kinds/kind.js";
import { type ManifestPath, messageOf } from "../../errors.js";
import { isMap } from "../field.js";
import { type Findings, listed } from "../loader/findings.js";
import { numberIn, writeJson } from "../long-number.js";
import { parseTemplate } from "../placeholder.js";
import { COMPARISONS, VALUE_KEYS } from "../schema/expect.js";
import { callsOf } from "../uses.js";
import { maps, select } from "../walk.js";

/** An `expect` that could never hold, or that would check nothing. */
export function auditExpectations(manifest: unknown, findings: Findings): void {
  for (const { value: call, at } of callsOf(manifest)) {
    if (isMap(call.expect)) auditExpectation(call.expect, judgedKind(call.invoke), [...at, "expect"], findings);
  }
}

/** A sequence's own `expect` looks at its last step. */
function judgedKind(invoke: unknown): CallKind | undefined {
  if (!isMap(invoke)) return undefined;
  if (Array.isArray(invoke.sequence)) return judgedKind(invoke.sequence.at(-1)?.invoke);
  return findKind(invoke);
}

function auditExpectation(
  expect: Record<string, unknown>,
  kind: CallKind | undefined,
  at: ManifestPath,
  findings: Findings,
): void {
  for (const key of Object.keys(expect)) {
    const others = kind ? othersExpecting(key, kind).map(({ noun }) => noun) : [];
    if (!kind || others.length === 0) continue;
    const own = listed(Object.keys(kind.expects));
    const message = `is for ${listed(others)}, and this is ${kind.noun}${own && `, which takes ${own}`}`;
    findings.error("conflict", [...at, key], message);
  }
  const { not, fields } = expect;
  const inherits = isMap(not) && !("field" in not) && asksOfValue(not);
  if ("field" in expect && !asksOfValue(expect) && !inherits) {
    const help = "add a key such as equals, gt or includes, or write returns to ask only that it is there";
    findings.error("missing_key", [...at, "field"], `nothing is expected of this field; ${help}`);
  }
  auditValues(expect, at, findings);
  if (isMap(not) && isFilled(not, [...at, "not"], findings)) auditExpectation(not, kind, [...at, "not"], findings);
  if (!isMap(fields) || !isFilled(fields, [...at, "fields"], findings)) return;
  for (const field of [...maps(select(expect, "fields.*", at)), ...maps(select(expect, "fields.*.not", at))]) {
    if (isFilled(field.value, field.at, findings)) auditValues(field.value, field.at, findings);
  }
}

function asksOfValue(expect: Record<string, unknown>): boolean {
  return VALUE_KEYS.some((key) => key in expect);
}

function isFilled(value: object, at: ManifestPath, findings: Findings): boolean {
  const isEmpty = Object.keys(value).length === 0;
  // A key that was misspelt is gone from the value, and has been reported.
  if (isEmpty && !findings.errors.some(({ code }) => code === "unknown_key")) {
    findings.error("missing_key", at, "is empty, so it would check nothing");
  }
  return !isEmpty;
}

function auditValues(expect: Record<string, unknown>, at: ManifestPath, findings: Findings): void {
  const fault = typeof expect.matches === "string" && patternFault(expect.matches);
  if (fault) findings.error("invalid_value", [...at, "matches"], `is not a regular expression: ${fault}`);
  for (const key of COMPARISONS) {
    const bound = expect[key];
    if (bound === undefined || numberIn(bound) !== undefined || (typeof bound === "string" && bound.includes("{")))
      continue;
    findings.error("invalid_type", [...at, key], `must be a number, but is ${writeJson(bound)}`);
  }
  if (expect.includes === "") findings.error("invalid_value", [...at, "includes"], "must not be empty");
  for (const key of ["includes", "headers"]) {
    if (Array.isArray(expect[key])) isFilled(expect[key], [...at, key], findings);
  }
}

function patternFault(template: string): string | undefined {
  try {
    new RegExp(
      parseTemplate(template).reduce<string>((text, part) => text + (typeof part === "string" ? part : "x"), ""),
    );
    return undefined;
  } catch (error) {
    return messageOf(error).split(": ").at(-1);
  }
}
