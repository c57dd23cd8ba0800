import type { Expectation } from "../../../../manifest/schema/expect.js";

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
  /** Can be judged only at the end. */
  whole: Expectation;
}

/** One thing under a `not`, which must hold of no message. `denied` is the same with its `not`. */
export interface Ban {
  banned: Expectation;
  denied: Expectation;
}

const HEAD_KEYS = ["status", "headers", "error", "close", "maxMs", "within"];
const NAMING_FIELDS = ["json", "returns", "fields"];

export function partsOf({ not = {}, field, ...keys }: Expectation = {}, unit: Unit): Parts & { bans: Ban[] } {
  const parts: Parts = { head: {}, text: {}, some: {}, whole: {} };
  for (const [key, value] of Object.entries(keys)) {
    const part = partOf(key, value, field, unit);
    Object.assign(parts[part], { [key]: value, field });
  }

  const bans: Ban[] = [];
  const { field: inner = field, ...denied } = not;
  for (const [key, value] of Object.entries(denied)) {
    const part = partOf(key, value, inner, unit);
    const negated = parts[part === "head" ? "head" : "whole"];
    if (part !== "some") negated.not = { ...negated.not, [key]: value, field: inner };
    else for (const one of apart(key, value)) bans.push(banOf({ ...one, field: inner }));
  }
  for (const [path, asked] of Object.entries(parts.some.fields ?? {})) {
    for (const one of Object.entries(asked.not ?? {}).flatMap(([key, value]) => apart(key, value))) {
      bans.push({ banned: { fields: { [path]: one } }, denied: { fields: { [path]: { not: one } } } });
    }
  }
  return { ...parts, bans };
}

function banOf(banned: object): Ban {
  return { banned, denied: { not: banned } };
}

/** Under `not`, each item of these lists is forbidden by itself. */
function apart(key: string, value: unknown): object[] {
  const isList = Array.isArray(value) && (key === "returns" || key === "includes");
  return isList ? value.map((item) => ({ [key]: [item] })) : [{ [key]: value }];
}

function partOf(key: string, value: unknown, field: string | undefined, unit: Unit): keyof Parts {
  // An ordinary body may be just slow, and `maxMs` is then about all of it.
  if (HEAD_KEYS.includes(key)) return key === "maxMs" && unit === "text" ? "whole" : "head";
  // A negative lookahead may be about what has not come yet.
  if (key === "matches") return `${value}`.includes("(?!") ? "whole" : "text";
  if (key === "contains") return "text";
  if (unit === "text") return "whole";
  const isOfOne = field !== undefined || NAMING_FIELDS.includes(key) || (unit === "message" && key !== "count");
  return isOfOne ? "some" : "whole";
}
