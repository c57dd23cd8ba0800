import { type Findings, listed } from "../loader/findings.js";
import { parseTemplate } from "../placeholder.js";
import { messageOf } from "../problem.js";
import { callsOf } from "../uses.js";
import { has, select, selectMaps } from "../walk.js";

const KINDS = [
  { key: "run", name: "a command", expects: ["exitCode"] },
  { key: "http", name: "an HTTP request", expects: ["status", "headers"] },
  { key: "tool", name: "an MCP call", expects: ["error"] },
];

/** An `expect` that could never hold, or that would check nothing. */
export function auditExpectations(manifest: unknown, findings: Findings): void {
  for (const { value: call, at: callAt } of callsOf(manifest)) {
    for (const { value: expect, at } of selectMaps(call, "expect", callAt)) {
      // A sequence's own `expect` looks at its last step.
      const last = select(call, "invoke.sequence.*").at(-1)?.value ?? call;
      const kind = KINDS.find(({ key }) => has(last, `invoke.${key}`));
      for (const other of KINDS.filter((other) => kind && other !== kind)) {
        for (const key of other.expects.filter((key) => key in expect)) {
          const message = `is for ${other.name}, and this is ${kind?.name}, which takes ${listed(kind?.expects ?? [])}`;
          findings.error("conflict", [...at, key], message);
        }
      }
      if ("field" in expect && !("equals" in expect || "count" in expect)) {
        const help = "add equals or count, or write returns to ask only that it is there";
        findings.error("missing_key", [...at, "field"], `nothing is expected of this field; ${help}`);
      }
      const fault = typeof expect.matches === "string" && patternFault(expect.matches);
      if (fault) findings.error("invalid_value", [...at, "matches"], `is not a regular expression: ${fault}`);
    }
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
