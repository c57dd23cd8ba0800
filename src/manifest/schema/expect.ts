import * as z from "zod/mini";
import { CALL_KINDS, type DeclaredKind } from "../../actions/kinds/declarations.js";
import { count, maybe, seconds, text, textMap, textOrTexts, texts, valueMap } from "./scalars.js";

/** `A | B` as `A & B`. */
type Merged<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

const kindExpects: Merged<DeclaredKind["expects"]> = Object.assign({}, ...CALL_KINDS.map(({ expects }) => expects));

const anything = z.unknown();

/** What can be asked of one value: of `field`, or of an entry of `fields`. */
const ofValue = {
  equals: maybe("The value, type included.", anything),
  count: maybe("An array's length, else a numeric count or total, else the only array field's length.", count),
  lt: maybe("The value is a number less than this.", anything),
  lte: maybe("The value is a number of at most this.", anything),
  gt: maybe("The value is a number greater than this.", anything),
  gte: maybe("The value is a number of at least this.", anything),
  includes: maybe("An item of the array, or a part of the text. Of a list, each.", anything),
  schema: maybe(
    "A JSON Schema that the value fits, or its FILE or FILE#/pointer from {src}.",
    z.union([text, valueMap]),
  ),
};

export const VALUE_KEYS = Object.keys(ofValue) as (keyof typeof ofValue)[];
export const COMPARISONS = ["lt", "lte", "gt", "gte"] as const;

const ofField = { ...ofValue, matches: maybe("A regular expression that the field's text matches.", text) };
const fieldSchema = z.strictObject({
  ...ofField,
  not: maybe("Each key must not hold. The field must be there.", z.strictObject(ofField)),
});

const ofBody = {
  contains: maybe("Text, or several texts, that the output or body holds.", textOrTexts),
  matches: maybe("A regular expression that the output or body matches.", text),
  returns: maybe("A field, or several, that is there and not null.", textOrTexts),
  json: maybe("A subset of the JSON response.", anything),
  field: maybe("The path of the value for equals, count, lt, lte, gt, gte, includes and schema. Default: all.", text),
  ...ofValue,
};

const notSchema = z.strictObject({
  exitCode: maybe("The command exits with another code, and was not killed or missing.", count),
  status: maybe("The response has another status, under 500.", z.union(kindExpects.status.def.innerType.def.options)),
  headers: maybe("Headers that have another value, or a list of those that are not there.", z.union([textMap, texts])),
  ...ofBody,
});

export const expectSchema = z.strictObject({
  ...kindExpects,
  ...ofBody,
  fields: maybe("By the path of each field, what must hold of it.", z.record(z.string(), fieldSchema)),
  not: maybe("Each key must not hold. A field that it asks about must be there, except under returns.", notSchema),
  maxMs: maybe("The longest the call may take, in milliseconds.", z.number().check(z.positive())),
  within: maybe("Repeat the call for up to this many seconds, until everything holds.", seconds),
});

export type Expectation = z.infer<typeof expectSchema>;
export type FieldExpectation = z.infer<typeof fieldSchema>;
export type Negation = z.infer<typeof notSchema>;
