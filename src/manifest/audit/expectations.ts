import { isMap } from "../field.js";
import { type Findings, listed } from "../loader/findings.js";
import { parseTemplate } from "../placeholder.js";
import { type ManifestPath, messageOf } from "../problem.js";
import { callsOf } from "../uses.js";

const KINDS = [
  { key: "run", name: "a command", expects: ["exitCode"] },
  { key: "http", name: "an HTTP request", expects: ["status", "headers"] },
  { key: "tool", name: "an MCP call", expects: ["error"] },
];

type Kind = (typeof KINDS)[number];

/** An `expect` that could never hold, or that would check nothing. */
export function auditExpectations(manifest: unknown, findings: Findings): void {
  for (const { value: call, at } of callsOf(manifest)) {
    if (isMap(call.expect)) auditExpectation(call.expect, kindOf(call.invoke), [...at, "expect"], findings);
  }
}

/** A sequence's own `expect` looks at its last step. */
function kindOf(invoke: unknown): Kind | undefined {
  if (!isMap(invoke)) return undefined;
  if (Array.isArray(invoke.sequence)) return kindOf(invoke.sequence.at(-1)?.invoke);
  return KINDS.find(({ key }) => key in invoke);
}

function auditExpectation(
  expect: Record<string, unknown>,
  kind: Kind | undefined,
  at: ManifestPath,
  findings: Findings,
): void {
  for (const key of Object.keys(expect)) {
    const other = KINDS.find(({ expects }) => expects.includes(key));
    if (!kind || !other || other === kind) continue;
    const message = `is for ${other.name}, and this is ${kind.name}, which takes ${listed(kind.expects)}`;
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
