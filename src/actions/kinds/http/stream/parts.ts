import type { Expectation } from "../../../../manifest/schema/actions.js";

/** What keys such as `json` look at: all the text, each record of a body, or each message of a socket. */
export type Unit = "text" | "record" | "message";

/** An `expect`, divided by when each key can be judged. */
export interface Parts {
  /** About the call and not its body. */
  head: Expectation;
  /** Holds of all the text once it holds of its start. */
  text: Expectation;
  /** Must hold of one message. */
  some: Expectation;
  /** The keys under `not` that must hold of no message. */
  none: Expectation;
  /** Can be judged only at the end. */
  whole: Expectation;
}

const HEAD_KEYS = ["status", "headers", "error", "close", "maxMs", "within"];
const NAMING_FIELDS = ["json", "returns", "fields"];

export function partsOf(expect: Expectation = {}, unit: Unit): Parts {
  const { not, field, ...keys } = expect as Record<string, unknown>;
  const parts: Record<keyof Parts, Record<string, unknown>> = { head: {}, text: {}, some: {}, none: {}, whole: {} };
  for (const [key, value] of Object.entries(keys)) {
    const part = partOf(key, value, field, unit);
    Object.assign(parts[part], { [key]: value }, field && (part === "some" || part === "whole") && { field });
  }
  const { field: inner = field, ...denied } = (not ?? {}) as Record<string, unknown>;
  for (const [key, value] of Object.entries(denied)) {
    const part = partOf(key, value, inner, unit);
    const placed = { [key]: value, ...(inner !== undefined && part !== "head" && { field: inner }) };
    const negated = parts[part === "head" ? "head" : "whole"];
    if (part === "some") Object.assign(parts.none, placed);
    else negated.not = { ...(negated.not as object), ...placed };
  }
  return parts;
}

function partOf(key: string, value: unknown, field: unknown, unit: Unit): keyof Parts {
  // An ordinary body may be just slow, and `maxMs` is then about all of it.
  if (HEAD_KEYS.includes(key)) return key === "maxMs" && unit === "text" ? "whole" : "head";
  // A negative lookahead may be about what has not come yet.
  if (key === "contains" || key === "matches")
    return key === "matches" && `${value}`.includes("(?!") ? "whole" : "text";
  if (unit === "text") return "whole";
  return field !== undefined || NAMING_FIELDS.includes(key) || (unit === "message" && key !== "count")
    ? "some"
    : "whole";
}
