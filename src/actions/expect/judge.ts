import type { Expectation } from "../../manifest/schema/actions.js";
import type { Redactor } from "../../secrets/redactor.js";
import type { Exchange } from "../call.js";
import { inSeconds } from "../deadline.js";
import type { Reply } from "../reply.js";
import { ending, headers, maxMs, misplaced } from "./ending.js";
import { count, equals, json, returns } from "./fields.js";
import { contains, matches } from "./text.js";
import type { Rule, Unmet } from "./unmet.js";

/** Each rule, with the key that calls for it. */
const RULES: { key?: keyof Expectation; rule: Rule }[] = [
  { rule: ending },
  { rule: misplaced },
  { key: "headers", rule: headers },
  { key: "contains", rule: contains },
  { key: "matches", rule: matches },
  { key: "returns", rule: returns },
  { key: "equals", rule: equals },
  { key: "count", rule: count },
  { key: "json", rule: json },
  { key: "maxMs", rule: maxMs },
];
const LONGEST_VALUE = 300;

/** Every expectation that the reply does not meet. One about how the call ended comes first. */
export function judge(reply: Reply, { call, caller, memory, timeoutMs }: Exchange): Unmet[] {
  if (reply.ending.kind === "command" && reply.ending.timedOut) {
    return [{ key: "timeout", expected: `an exit within ${inSeconds(timeoutMs)}`, actual: "a timeout" }];
  }
  const show = (value: unknown): string => (call.secret ? "[redacted]" : shortJson(value, caller.context.redactor));
  const check = (expect: Expectation): Unmet[] => {
    const judging = { expect, reply, scope: memory.scope, show };
    const unmet: Unmet[] = [];
    for (const { key, rule } of RULES) if (!key || expect[key] !== undefined) unmet.push(...rule(judging));
    return unmet;
  };
  if (!call.also) return check(call.expect ?? {});
  // Where one set says how the call ends, the other does not ask for success.
  const { status, exitCode, error } = { ...call.also, ...call.expect };
  const unmet = [call.expect, call.also].flatMap((expect) => check({ status, exitCode, error, ...expect }));
  return [...new Map(unmet.map((one) => [`${one.key} ${one.expected}`, one])).values()];
}

function shortJson(value: unknown, redactor: Redactor): string {
  const text = redactor.text(JSON.stringify(value) ?? "nothing");
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
}
