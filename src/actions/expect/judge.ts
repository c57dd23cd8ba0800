import { writeJson } from "../../manifest/long-number.js";
import type { Expectation, Negation } from "../../manifest/schema/expect.js";
import type { Redactor } from "../../secrets/redactor.js";
import type { ActiveCall, Call } from "../call.js";
import { inSeconds } from "../deadline.js";
import { ENDING_KEYS, kindOf, othersExpecting } from "../kinds/declarations.js";
import type { Judging, Reply } from "../reply.js";
import { json, returns } from "./fields.js";
import { headChecks, unlessRefusal } from "./not.js";
import { contains, matches } from "./text.js";
import { type Check, listOf, type Schemas, type Unmet, unmetAmong } from "./unmet.js";
import { valueChecks } from "./value.js";

const LONGEST_VALUE = 300;

let validators: typeof import("./schema.js").SchemaValidators | undefined;

/** The texts that a call's output is searched for as it comes. */
export function needlesOf({ expect, also }: Call): string[] {
  return [expect, also, expect?.not, also?.not].flatMap((asked) => listOf(asked?.contains));
}

/** Loads the JSON Schema library, if this call is the first to need it. `judge` cannot wait for it. */
export function prepareJudge({ expect, also }: Call): Promise<void> | undefined {
  const hasSchema = (asked: Pick<Expectation, "schema" | "not" | "fields"> | undefined): boolean =>
    asked !== undefined &&
    (asked.schema !== undefined || [asked.not, ...Object.values(asked.fields ?? {})].some(hasSchema));
  if (validators || !(hasSchema(expect) || hasSchema(also))) return undefined;
  return import("./schema.js").then(({ SchemaValidators }) => {
    validators = SchemaValidators;
  });
}

/** Every expectation that the reply does not meet. One about how the call ended comes first. */
export function judge(reply: Reply, { call, caller, values, timeoutMs }: ActiveCall): Unmet[] {
  if (reply.verdict) return reply.verdict;
  if (reply.exit?.timedOut) {
    return [{ key: "timeout", expected: `an exit within ${inSeconds(timeoutMs)}`, actual: "a timeout" }];
  }
  const show = (value: unknown): string => (call.secret ? "[redacted]" : shortJson(value, caller.context.redactor));
  const schemas = (): Schemas => caller.client(validators as NonNullable<typeof validators>);
  const isLifted = (key: string, expect: Expectation): boolean =>
    (key === "status" || key === "exitCode") &&
    expect[key] === undefined &&
    (call.expect?.not?.[key] ?? call.also?.not?.[key]) !== undefined;
  const check = (expect: Expectation): Unmet[] => {
    const judging = { expect, reply, scope: values.scope, show, schemas, isNegated: false };
    return [
      ...reply.unmet(judging).flatMap((one) => (isLifted(one.key, expect) ? unlessRefusal(one, reply) : one)),
      ...misplaced({ ...expect.not, ...expect }, call.invoke),
      ...unmetAmong(bodyChecks(expect, expect.field, judging)),
      ...unmetOfFields(judging),
      ...unmetOfNot(judging),
      ...maxMs(judging),
    ];
  };
  if (!call.also) return check(call.expect ?? {});
  // If one set expects a status or exit code, the other must not fall back to expecting success.
  const ending = Object.entries({ ...call.also, ...call.expect }).filter(([key]) => ENDING_KEYS.includes(key));
  const unmet = [call.expect, call.also].flatMap((expect) => check({ ...Object.fromEntries(ending), ...expect }));
  return [...new Map(unmet.map((one) => [`${one.key} ${one.expected}`, one])).values()];
}

function bodyChecks(asked: Negation, field: string | undefined, judging: Judging): Check[] {
  return [
    ...contains(asked.contains, judging),
    ...matches(asked.matches, judging),
    ...returns(asked.returns, judging),
    ...valueChecks(asked.matches === undefined ? asked : { ...asked, matches: undefined }, field, judging),
    ...json(asked.json, judging),
  ];
}

function unmetOfFields(judging: Judging): Unmet[] {
  return Object.entries(judging.expect.fields ?? {}).flatMap(([path, asked]) => [
    ...unmetAmong(valueChecks(asked, path, judging, `${path} `)),
    ...unmetAmong(valueChecks(asked.not ?? {}, path, { ...judging, isNegated: true }, `${path} `), true),
  ]);
}

function unmetOfNot(given: Judging): Unmet[] {
  const { not, field } = given.expect;
  if (!not) return [];
  const judging = { ...given, isNegated: true };
  return unmetAmong([...headChecks(not, judging), ...bodyChecks(not, not.field ?? field, judging)], true);
}

function maxMs({ expect, reply }: Judging): Unmet[] {
  if (expect.maxMs === undefined || reply.durationMs <= expect.maxMs) return [];
  return [{ key: "maxMs", expected: `at most ${expect.maxMs} ms`, actual: `${Math.ceil(reply.durationMs)} ms` }];
}

/** A key that belongs to another kind of call is an error, and is never just ignored. */
function misplaced(expect: object, invoke: object): Unmet[] {
  const kind = kindOf(invoke);
  return Object.entries(expect)
    .filter(([key, value]) => value !== undefined && othersExpecting(key, kind).length > 0)
    .map(([key]) => ({ key, expected: `\`${key}\``, actual: "a kind of call that has none", unseen: true }));
}

function shortJson(value: unknown, redactor: Redactor): string {
  const text = redactor.text(writeJson(value) ?? "nothing");
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
}
