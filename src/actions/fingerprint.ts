import { hash } from "node:crypto";
import type { RunContext } from "../context.js";
import { isMap } from "../manifest/field.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Outcome } from "./outcome.js";
import { normalizeOutput } from "./output/normalize.js";

/** What a test means: what it does and expects. Not its name, place, tags, time allowance or what it keeps. */
export function definitionOf({ invoke, expect, connection, junit }: Action): string {
  const steps =
    "sequence" in invoke && invoke.sequence.map((step) => [step.name, step.invoke, step.expect, step.connection]);
  return fingerprint([steps || invoke, expect, connection, junit]);
}

/** How a test failed: equal across runs for one failure, and different for another. */
export function signatureOf(context: RunContext, step: string | undefined, outcome: Outcome): string {
  const { unmet, reply, final, reason = "" } = outcome;
  // A call that could not be made has only its reason to tell it from another.
  const how = reply ? reply.signature() : final && normalizeOutput(context)(context.redactor.text(reason));
  return fingerprint([step, [...unmet].sort(), how]);
}

export function fingerprint(value: unknown): string {
  return hash("sha256", canonical(value)).slice(0, 16);
}

/** JSON with sorted keys. An empty `expect` and none mean the same, as do a key without a value and no key. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isMap(value)) return JSON.stringify(value) ?? "{}";
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const entries = keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${entries.join(",")}}`;
}
