import { isNumber, LongNumber } from "./long-number.js";
import { suggest } from "./nearest.js";

/** `hasParent`: only the path's last step is missing, from an object or an array. */
export type FieldReading = { found: true; value: unknown } | { found: false; message: string; hasParent?: boolean };

const SEGMENT = /\["([^"]*)"\]|\['([^']*)'\]|\[(-?\d+)\]|([^.[]+|\[)/g;

/** Reads `a.b`, `items.0.id`, `items[-1]`, `items.length` or `["a.b"]` from a JSON value. An empty path is the whole. */
export function readField(root: unknown, path: string): FieldReading {
  const keys = keysOf(path);
  let value = root;
  for (let at = 0; at < keys.length; at++) {
    const start = at;
    let key = keys[at] as string;
    // A key may itself hold dots, as labels and metric names do.
    while (isMap(value) && !Object.hasOwn(value, key) && at + 1 < keys.length) key += `.${keys[++at]}`;
    const next = child(value, key);
    if (next === undefined) {
      const hasParent = start === keys.length - 1 && (isMap(value) || (Array.isArray(value) && /^-?\d+$/.test(key)));
      return { found: false, message: missing(value, keys[start] as string, keys.slice(0, start)), hasParent };
    }
    value = next;
  }
  return { found: true, value };
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof LongNumber);
}

/** Undefined when the text is anything but a JSON object. */
export function parseMap(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isMap(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function keysOf(path: string): string[] {
  if (/^\w+$/.test(path)) return [path];
  return [...path.replace(/^\$(?=$|[.[])/, "").matchAll(SEGMENT)].map((match) => match.slice(1).join(""));
}

function child(parent: unknown, key: string): unknown {
  if (isMap(parent)) return Object.hasOwn(parent, key) ? parent[key] : undefined;
  if (!Array.isArray(parent)) return undefined;
  if (key === "length") return parent.length;
  return /^-?\d+$/.test(key) ? parent.at(Number(key)) : undefined;
}

function missing(parent: unknown, key: string, above: string[]): string {
  const place = above.length === 0 ? "the response" : `"${above.join(".")}"`;
  if (isMap(parent)) return `${place} has no field "${key}"${suggest(key, Object.keys(parent))}`;
  if (Array.isArray(parent)) return `${place} is an array of ${parent.length} and has no item "${key}"`;
  const kind =
    typeof parent === "string" ? "text" : parent == null ? "null" : `a ${isNumber(parent) ? "number" : typeof parent}`;
  return `${place} is ${kind} and has no field "${key}"`;
}
