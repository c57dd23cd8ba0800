import { Failure } from "../../errors.js";
import { isMap } from "../../manifest/field.js";
import { compareNumbers, numberIn } from "../../manifest/long-number.js";
import { legible } from "../../manifest/placeholder.js";
import { COMPARISONS, type FieldExpectation } from "../../manifest/schema/expect.js";
import { renderText, renderValue } from "../../manifest/template.js";
import type { Judging } from "../reply.js";
import { areOfTwoKinds, countOf, differences, isSame } from "./compare.js";
import { absence, notJson, read } from "./fields.js";
import { isMatch } from "./text.js";
import { type Check, listOf } from "./unmet.js";

type Told = ReturnType<Check["tell"]>;

/** One rule about a value. `of` is called only when the value is there. */
interface Rule {
  key: string;
  wording(): Pick<Told, "expected" | "denied">;
  of(value: unknown): Finding | Finding[];
}

interface Finding {
  holds: boolean | undefined;
  /** Tells one failure of the rule from another, in its signature. */
  detail?: string;
  /** By default the failure shows the value. */
  tell?(): Partial<Told>;
}

const SIGNS = { lt: "<", lte: "<=", gt: ">", gte: ">=" };
const OPPOSITES = { lt: "gte", lte: "gt", gt: "lte", gte: "lt" } as const;

/** What is asked of the value at `field`, or of the whole response. `prefix` starts each key. */
export function valueChecks(
  asked: FieldExpectation,
  field: string | undefined,
  judging: Judging,
  prefix = "",
): Check[] {
  const { reply, scope, show } = judging;
  const path = field && renderText(field, scope);
  const rules = rulesOf(asked, path, judging);
  if (rules.length === 0) return [];
  const reading = read(reply, path);
  return rules.flatMap(({ key, wording, of }): Check[] => {
    if (!reading.found) {
      return [
        { key: prefix + key, holds: undefined, tell: () => ({ ...wording(), ...absence(reading.message, reply) }) },
      ];
    }
    return listOf(of(reading.value)).map(({ holds, detail, tell }) => ({
      key: prefix + (detail ? `${key} ${detail}` : key),
      holds,
      tell: () => ({ ...wording(), actual: show(reading.value), ...tell?.() }),
    }));
  });
}

function rulesOf(asked: FieldExpectation, path: string | undefined, judging: Judging): Rule[] {
  const rules: Rule[] = [];
  if (asked.equals !== undefined) rules.push(equals(asked.equals, path, judging));
  if (asked.count !== undefined) rules.push(count(asked.count, path, judging));
  for (const key of COMPARISONS) if (asked[key] !== undefined) rules.push(comparison(key, asked[key], path, judging));
  for (const item of listOf(asked.includes)) rules.push(includes(item, path, judging));
  if (asked.matches !== undefined) rules.push(matches(asked.matches, path, judging));
  if (asked.schema !== undefined) rules.push(schema(asked.schema, path, judging));
  return rules;
}

function equals(template: unknown, path: string | undefined, judging: Judging): Rule {
  const { reply, scope, show, isNegated } = judging;
  const wanted = renderValue(template, scope);
  // The output 42 equals the text "42" as well as the number.
  const isText = (): boolean => !path && typeof wanted === "string" && wanted.trim() === reply.body.text?.trim();
  return {
    key: "equals",
    wording: () => ({
      expected: `${path ? `${path} = ` : ""}${show(wanted)}`,
      denied: `${path ? `${path} !=` : "anything but"} ${show(wanted)}`,
    }),
    of: (value) =>
      isNegated && path && areOfTwoKinds(wanted, value)
        ? unfit(value, `of the kind of ${show(wanted)}`, judging)
        : { holds: isSame(wanted, value) || isText() },
  };
}

function count(wanted: number, path: string | undefined, { show }: Judging): Rule {
  const what = `${wanted}${path ? ` in ${path}` : ""}`;
  return {
    key: "count",
    wording: () => ({ expected: `count ${what}`, denied: `a count other than ${what}` }),
    of(value) {
      const counted = countOf(value);
      if (counted !== undefined) return { holds: counted === wanted, tell: () => ({ actual: `count ${counted}` }) };
      const help = "name an array or a number with `field`";
      return {
        holds: undefined,
        tell: () => ({ actual: `nothing to count in ${show(value)}: ${help}`, unseen: true }),
      };
    },
  };
}

function comparison(key: keyof typeof SIGNS, template: unknown, path: string | undefined, judging: Judging): Rule {
  const { scope, show } = judging;
  const given = renderValue(template, scope);
  const bound = numberIn(given);
  if (bound === undefined)
    throw new Failure(`\`${key}\` needs a number, but ${legible(`${template}`)} is ${show(given)}`);
  const said = (sign: string): string => `${path || "a number"} ${sign} ${show(bound)}`;
  return {
    key,
    wording: () => ({ expected: said(SIGNS[key]), denied: said(SIGNS[OPPOSITES[key]]) }),
    of(value) {
      const number = numberIn(value);
      if (number === undefined) return unfit(value, "a number", judging);
      const order = compareNumbers(number, bound);
      return { holds: order === 0 ? key.endsWith("e") : order < 0 === key.startsWith("l") };
    },
  };
}

function includes(template: unknown, path: string | undefined, judging: Judging): Rule {
  const { scope, show, isNegated } = judging;
  const wanted = renderValue(template, scope);
  const said = (verb: string): string => `${path || "the response"} ${verb} ${show(wanted)}`;
  return {
    key: `includes ${JSON.stringify(template)}`,
    wording: () => ({ expected: said("to include"), denied: said("not to include") }),
    of(value) {
      if (typeof value === "string" && (typeof wanted === "string" || numberIn(wanted) !== undefined)) {
        return { holds: value.includes(`${wanted}`) };
      }
      if (!Array.isArray(value))
        return unfit(value, typeof wanted === "string" ? "an array or text" : "an array", judging);
      const compared = value.map((item) => differences(wanted, item, ""));
      if (compared.some(({ length }) => length === 0)) return { holds: true };
      if (isNegated && !isMap(wanted) && value.length > 0 && value.every((item) => areOfTwoKinds(wanted, item)))
        return unfit(value[0], `of the kind of ${show(wanted)}`, judging);
      const lacking = compared.map((all) => all.find(({ isLacking }) => isLacking));
      if (!isMap(wanted) || value.length === 0 || lacking.includes(undefined)) return { holds: false };
      const { path: name, hint } = lacking[0] ?? {};
      return {
        holds: undefined,
        tell: () => ({ actual: `none: no item has ${name ? `the field "${name}"` : "fields"}${hint?.() ?? ""}` }),
      };
    },
  };
}

function matches(template: string, path: string | undefined, judging: Judging): Rule {
  const said = (verb: string): string => `${path} ${verb} /${legible(template)}/`;
  return {
    key: "matches",
    wording: () => ({ expected: said("to match"), denied: said("not to match") }),
    of: (value) =>
      typeof value === "string" ? { holds: isMatch(template, judging.scope, value) } : unfit(value, "text", judging),
  };
}

function schema(template: unknown, path: string | undefined, judging: Judging): Rule {
  const { reply, scope, show, schemas, isNegated } = judging;
  const name = isMap(template) && typeof template.$ref === "string" ? template.$ref : "the schema";
  const said = (verb: string): string => `${path || "the response"} ${verb} ${name}`;
  return {
    key: "schema",
    wording: () => ({ expected: said("to fit"), denied: said("not to fit") }),
    of(value) {
      if (!reply.isJson) return { holds: undefined, tell: () => absence(notJson(reply), reply) };
      const faults = schemas().faultsOf(renderValue(template, scope), value);
      if (faults.length === 0 || isNegated) return { holds: faults.length === 0 };
      return faults.map(({ rule, at, must, found }) => ({
        holds: false,
        detail: rule,
        tell: () => ({
          expected: `${[path, ...at].filter(Boolean).join(".") || "the response"} ${must}`,
          actual: show(found),
        }),
      }));
    },
  };
}

function unfit(value: unknown, kind: string, { show }: Judging): Finding {
  return { holds: undefined, detail: "type", tell: () => ({ actual: `none: ${show(value)} is not ${kind}` }) };
}
