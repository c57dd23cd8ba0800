import { type FieldReading, isMap, readField } from "../../manifest/field.js";
import { compareNumbers, isNumber, LongNumber } from "../../manifest/long-number.js";
import { suggest } from "../../manifest/nearest.js";
import { renderText, renderValue } from "../../manifest/template.js";
import type { Judging, Reply } from "../reply.js";
import { TOO_LARGE } from "./text.js";
import { listOf, type Unmet } from "./unmet.js";

export function returns({ expect, reply, scope }: Judging): Unmet[] {
  return listOf(expect.returns).flatMap((template) => {
    const path = renderText(template, scope);
    const reading = read(reply, path);
    if (reading.found && reading.value !== null) return [];
    const unmet = { key: `returns ${template}`, expected: `a value in ${path}` };
    return [reading.found ? { ...unmet, actual: "null" } : absent(unmet, reading, reply)];
  });
}

export function equals({ expect, reply, scope, show }: Judging): Unmet[] {
  const expected = renderValue(expect.equals, scope);
  const path = expect.field && renderText(expect.field, scope);
  const reading = read(reply, path);
  if (reading.found && isSame(expected, reading.value)) return [];
  // The output 42 equals the text "42" as well as the number.
  if (!path && typeof expected === "string" && expected.trim() === reply.body.text?.trim()) return [];
  const unmet = { key: "equals", expected: `${path ? `${path} = ` : ""}${show(expected)}` };
  return [reading.found ? { ...unmet, actual: show(reading.value) } : absent(unmet, reading, reply)];
}

export function count({ expect, reply, scope, show }: Judging): Unmet[] {
  const path = expect.field && renderText(expect.field, scope);
  const reading = read(reply, path);
  const counted = reading.found ? countOf(reading.value) : undefined;
  if (counted === expect.count) return [];
  const unmet = { key: "count", expected: `count ${expect.count}${path ? ` in ${path}` : ""}` };
  if (!reading.found) return [absent(unmet, reading, reply)];
  if (counted !== undefined) return [{ ...unmet, actual: `count ${counted}` }];
  const actual = `nothing to count in ${show(reading.value)}: name an array or a number with \`field\``;
  return [{ ...unmet, actual, unseen: true }];
}

export function json({ expect, reply, scope, show }: Judging): Unmet[] {
  const expected = renderValue(expect.json, scope);
  if (!reply.isJson) return [absent({ key: "json", expected: show(expected) }, { message: notJson(reply) }, reply)];
  return differences(expected, reply.value, "").map(({ path, wanted, found, hint }) => ({
    key: `json ${path}`,
    expected: `${path ? `${path} = ` : ""}${show(wanted)}`,
    actual: hint === undefined ? show(found) : `no such field${hint}`,
  }));
}

/** An array's length, else a numeric `count` or `total`, else the only array field's length. A number is itself. */
export function countOf(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  if (Array.isArray(value)) return value.length;
  if (!isMap(value)) return undefined;
  for (const stated of [value.count, value.total]) if (typeof stated === "number") return stated;
  const [only, second] = Object.values(value).filter(Array.isArray);
  return second ? undefined : only?.length;
}

function read(reply: Reply, path: string | undefined): FieldReading {
  if (reply.value === undefined || (path && !reply.isJson)) return { found: false, message: notJson(reply) };
  return readField(reply.value, path ?? "");
}

function notJson(reply: Reply): string {
  return reply.value === "" ? "the response is empty" : "the response is not JSON";
}

function absent(unmet: Pick<Unmet, "key" | "expected">, { message }: { message: string }, reply: Reply): Unmet {
  if (reply.value === undefined) return { ...unmet, actual: TOO_LARGE, unseen: true };
  return { ...unmet, actual: `none: ${message}` };
}

interface Difference {
  path: string;
  wanted: unknown;
  found?: unknown;
  /** There when the field is not. */
  hint?: string;
}

/** An object may have more fields than are asked for, at any depth. An array has just the items asked for, in order. */
function differences(wanted: unknown, found: unknown, path: string): Difference[] {
  const inner = (key: string | number): string => (path === "" ? `${key}` : `${path}.${key}`);
  if (isMap(wanted) && isMap(found)) {
    return Object.entries(wanted).flatMap(([key, value]) =>
      Object.hasOwn(found, key)
        ? differences(value, found[key], inner(key))
        : [{ path: inner(key), wanted: value, hint: suggest(key, Object.keys(found)) }],
    );
  }
  if (Array.isArray(wanted) && Array.isArray(found) && wanted.length === found.length) {
    return wanted.flatMap((item, index) => differences(item, found[index], inner(index)));
  }
  return isSameScalar(wanted, found) ? [] : [{ path, wanted, found }];
}

/** A long number also equals its digits in quotes, which is how an id is often written. */
function isSameScalar(one: unknown, other: unknown): boolean {
  if (!(one instanceof LongNumber || other instanceof LongNumber)) return one === other;
  if (isNumber(one) && isNumber(other)) return compareNumbers(one, other) === 0;
  return [one, other].some((value) => typeof value === "string") && `${one}` === `${other}`;
}

function isSame(one: unknown, other: unknown): boolean {
  return one === other || (differences(one, other, "").length === 0 && differences(other, one, "").length === 0);
}
