import { isMap } from "./field.js";
import type { ManifestPath } from "./problem.js";

export interface Placed<Value> {
  value: Value;
  at: ManifestPath;
}

/** Every string in a value, the keys of maps too. */
export function stringsIn(value: unknown, at: ManifestPath = [], found: Placed<string>[] = []): Placed<string>[] {
  if (typeof value === "string") found.push({ value, at });
  else if (Array.isArray(value)) for (const [index, item] of value.entries()) stringsIn(item, [...at, index], found);
  else if (isMap(value)) {
    for (const [key, item] of Object.entries(value)) {
      if (key.includes("{")) found.push({ value: key, at: [...at, key] });
      stringsIn(item, [...at, key], found);
    }
  }
  return found;
}

/**
 * What stands at a dotted pattern, in which `*` is every item or entry.
 * It takes any value, so that a manifest can be audited even where its shape is wrong.
 */
export function select(root: unknown, pattern: string, at: ManifestPath = []): Placed<unknown>[] {
  const found: Placed<unknown>[] = [];
  collect(root, pattern.split("."), [], at, found);
  return found;
}

/** `keys` is the way taken so far. A path is built only for what is found, since most searches find nothing. */
function collect(
  value: unknown,
  steps: string[],
  keys: (string | number)[],
  at: ManifestPath,
  found: Placed<unknown>[],
): void {
  if (value === undefined) return;
  const step = steps[keys.length];
  if (step === undefined) return void found.push({ value, at: at.concat(keys) });
  if (typeof value !== "object" || value === null || (Array.isArray(value) && step !== "*")) return;
  for (const key of step !== "*" ? [step] : Array.isArray(value) ? value.keys() : Object.keys(value)) {
    keys.push(key);
    collect((value as Record<string, unknown>)[key], steps, keys, at, found);
    keys.pop();
  }
}

export function selectTexts(root: unknown, pattern: string, at?: ManifestPath): Placed<string>[] {
  return select(root, pattern, at).filter((found): found is Placed<string> => typeof found.value === "string");
}

export function selectMaps(root: unknown, pattern: string, at?: ManifestPath): Placed<Record<string, unknown>>[] {
  return select(root, pattern, at).filter((found): found is Placed<Record<string, unknown>> => isMap(found.value));
}

export function has(root: unknown, pattern: string): boolean {
  return select(root, pattern).length > 0;
}

export function keysAt(root: unknown, pattern: string): string[] {
  return selectMaps(root, pattern).flatMap(({ value }) => Object.keys(value));
}
