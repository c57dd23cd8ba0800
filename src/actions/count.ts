import { isMap } from "../manifest/field.js";

/** An array's length, else a numeric `count` or `total`, else the only array field's length. A number is itself. */
export function countOf(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  if (Array.isArray(value)) return value.length;
  if (!isMap(value)) return undefined;
  for (const stated of [value.count, value.total]) if (typeof stated === "number") return stated;
  const [only, second] = Object.values(value).filter(Array.isArray);
  return second ? undefined : only?.length;
}
