import { writeJson } from "../../manifest/long-number.js";
import type { Expectation } from "../../manifest/schema/actions.js";
import type { Redactor } from "../../secrets/redactor.js";
import type { ActiveCall } from "../call.js";
import { inSeconds } from "../deadline.js";
import { ENDING_KEYS, kindOf, othersExpecting } from "../kinds/declarations.js";
import type { Judging, Reply } from "../reply.js";
import { count, equals, json, returns } from "./fields.js";
import { contains, matches } from "./text.js";
import type { Unmet } from "./unmet.js";

/** The rules that apply to every kind of call, each with its key of `expect`. */
const RULES: { key: keyof Expectation; rule(judging: Judging): Unmet[] }[] = [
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
export function judge(reply: Reply, { call, caller, values, timeoutMs }: ActiveCall): Unmet[] {
  if (reply.verdict) return reply.verdict;
  if (reply.exit?.timedOut) {
    return [{ key: "timeout", expected: `an exit within ${inSeconds(timeoutMs)}`, actual: "a timeout" }];
  }
  const show = (value: unknown): string => (call.secret ? "[redacted]" : shortJson(value, caller.context.redactor));
  const check = (expect: Expectation): Unmet[] => {
    const judging = { expect, reply, scope: values.scope, show };
    const unmet = [...reply.unmet(judging), ...misplaced(expect, call.invoke)];
    for (const { key, rule } of RULES) if (expect[key] !== undefined) unmet.push(...rule(judging));
    return unmet;
  };
  if (!call.also) return check(call.expect ?? {});
  // If one set expects a status or exit code, the other must not fall back to expecting success.
  const ending = Object.entries({ ...call.also, ...call.expect }).filter(([key]) => ENDING_KEYS.includes(key));
  const unmet = [call.expect, call.also].flatMap((expect) => check({ ...Object.fromEntries(ending), ...expect }));
  return [...new Map(unmet.map((one) => [`${one.key} ${one.expected}`, one])).values()];
}

function maxMs({ expect, reply }: Judging): Unmet[] {
  if (expect.maxMs === undefined || reply.durationMs <= expect.maxMs) return [];
  return [{ key: "maxMs", expected: `at most ${expect.maxMs} ms`, actual: `${Math.ceil(reply.durationMs)} ms` }];
}

/** A key that belongs to another kind of call is an error, and is never just ignored. */
function misplaced(expect: Expectation, invoke: object): Unmet[] {
  const kind = kindOf(invoke);
  return Object.entries(expect)
    .filter(([key, value]) => value !== undefined && othersExpecting(key, kind).length > 0)
    .map(([key]) => ({ key, expected: `\`${key}\``, actual: "a kind of call that has none", unseen: true }));
}

function shortJson(value: unknown, redactor: Redactor): string {
  const text = redactor.text(writeJson(value) ?? "nothing");
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
}
