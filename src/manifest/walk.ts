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
  let found: Placed<unknown>[] = [{ value: root, at }];
  for (const step of pattern.split(".")) {
    found = found.flatMap(({ value, at }): Placed<unknown>[] => {
      if (step !== "*")
        return isMap(value) && value[step] !== undefined ? [{ value: value[step], at: [...at, step] }] : [];
      const entries = Array.isArray(value) ? [...value.entries()] : isMap(value) ? Object.entries(value) : [];
      return entries.map(([key, item]) => ({ value: item, at: [...at, key] }));
    });
  }
  return found;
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
