import { findKind, othersExpecting } from "../../actions/kinds/declarations.js";
import type { CallKind } from "../../actions/kinds/kind.js";
import { type ManifestPath, messageOf } from "../../errors.js";
import { isMap } from "../field.js";
import { type Findings, listed } from "../loader/findings.js";
import { parseTemplate } from "../placeholder.js";
import { callsOf } from "../uses.js";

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
  if ("field" in expect && !("equals" in expect || "count" in expect)) {
    const help = "add equals or count, or write returns to ask only that it is there";
    findings.error("missing_key", [...at, "field"], `nothing is expected of this field; ${help}`);
  }
  const fault = typeof expect.matches === "string" && patternFault(expect.matches);
  if (fault) findings.error("invalid_value", [...at, "matches"], `is not a regular expression: ${fault}`);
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
