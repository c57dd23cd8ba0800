import { isMap } from "../../manifest/field.js";
import { compareNumbers, isNumber, LongNumber } from "../../manifest/long-number.js";
import { suggest } from "../../manifest/nearest.js";

interface Difference {
  path: string;
  wanted: unknown;
  found?: unknown;
  /** There when the field is not. It looks at every other key, so ask only for what is shown. */
  hint?(): string;
  /** The field is not there, or what should hold fields is no object. */
  isLacking?: boolean;
}

/** An object may have more fields than are asked for, at any depth. An array has just the items asked for, in order. */
export function differences(wanted: unknown, found: unknown, path: string): Difference[] {
  const inner = (key: string | number): string => (path === "" ? `${key}` : `${path}.${key}`);
  if (isMap(wanted) && isMap(found)) {
    return Object.entries(wanted).flatMap(([key, value]) =>
      Object.hasOwn(found, key)
        ? differences(value, found[key], inner(key))
        : [{ path: inner(key), wanted: value, hint: () => suggest(key, Object.keys(found)), isLacking: true }],
    );
  }
  if (Array.isArray(wanted) && Array.isArray(found) && wanted.length === found.length) {
    return wanted.flatMap((item, index) => differences(item, found[index], inner(index)));
  }
  return isSameScalar(wanted, found) ? [] : [{ path, wanted, found, isLacking: isMap(wanted) }];
}

/** A long number also equals its digits in quotes, which is how an id is often written. */
function isSameScalar(one: unknown, other: unknown): boolean {
  if (!(one instanceof LongNumber || other instanceof LongNumber)) return one === other;
  if (isNumber(one) && isNumber(other)) return compareNumbers(one, other) === 0;
  return [one, other].some((value) => typeof value === "string") && `${one}` === `${other}`;
}

export function isSame(one: unknown, other: unknown): boolean {
  return one === other || (differences(one, other, "").length === 0 && differences(other, one, "").length === 0);
}

/** Such as a number and text, which differ whatever they hold. Null goes with any, and a long number with its digits. */
export function areOfTwoKinds(one: unknown, other: unknown): boolean {
  const kindsOf = (value: unknown): string[] =>
    value instanceof LongNumber ? ["number", "string"] : [Array.isArray(value) ? "array" : typeof value];
  return one !== null && other !== null && !kindsOf(one).some((kind) => kindsOf(other).includes(kind));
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
