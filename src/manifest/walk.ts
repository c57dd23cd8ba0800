import { isMap } from "./field.js";

/** Keys from the manifest's root, such as `["phases", "test", "actions", 0]`. */
export type ManifestPath = readonly (string | number)[];

export interface Placed<Value> {
  value: Value;
  at: ManifestPath;
}

/** A map of a manifest that may be malformed. */
export type PlacedMap = Placed<Record<string, unknown>>;

/** Every string in a value, the keys of maps too, or those of them that match. */
export function stringsIn(root: unknown, matching?: RegExp): Placed<string>[] {
  const found: Placed<string>[] = [];
  const keys: (string | number)[] = [];
  const visit = (value: unknown): void => {
    if (typeof value === "string" && (matching?.test(value) ?? true)) found.push({ value, at: keys.slice() });
    if (typeof value !== "object" || value === null) return;
    for (const key of keysOf(value)) {
      keys.push(key);
      if (typeof key === "string" && key.includes("{")) visit(key);
      visit((value as Record<string, unknown>)[key]);
      keys.pop();
    }
  };
  visit(root);
  return found;
}

/**
 * What stands at a dotted pattern, in which `*` is every item or entry.
 * It takes any value, so that a manifest can be audited even where its shape is wrong.
 */
export function select(root: unknown, pattern: string, at: ManifestPath = []): Placed<unknown>[] {
  return selectEach([{ value: root, at }], pattern);
}

/** The same, below each of several places. A path is built only for what is found, since most searches find nothing. */
export function selectEach(roots: readonly Placed<unknown>[], pattern: string): Placed<unknown>[] {
  const found: Placed<unknown>[] = [];
  const steps = pattern.split(".");
  const keys: (string | number)[] = [...steps];
  const collect = (value: unknown, depth: number, at: ManifestPath): void => {
    if (value === undefined) return;
    const step = steps[depth];
    if (step === undefined) found.push({ value, at: at.concat(keys) });
    else if (step !== "*") collect(isMap(value) ? value[step] : undefined, depth + 1, at);
    else if (typeof value === "object" && value !== null) {
      for (const key of keysOf(value)) {
        keys[depth] = key;
        collect((value as Record<string, unknown>)[key], depth + 1, at);
      }
    }
  };
  for (const { value, at } of roots) collect(value, 0, at);
  return found;
}

function keysOf(value: object): (string | number)[] {
  return Array.isArray(value) ? [...value.keys()] : Object.keys(value);
}

export function texts(found: Placed<unknown>[]): Placed<string>[] {
  return found.filter((one): one is Placed<string> => typeof one.value === "string");
}

export function maps(found: Placed<unknown>[]): PlacedMap[] {
  return found.filter((one): one is PlacedMap => isMap(one.value));
}

export function selectTexts(root: unknown, pattern: string, at?: ManifestPath): Placed<string>[] {
  return texts(select(root, pattern, at));
}

export function selectMaps(root: unknown, pattern: string): PlacedMap[] {
  return maps(select(root, pattern));
}

export function has(root: unknown, pattern: string): boolean {
  return select(root, pattern).length > 0;
}

export function keysAt(root: unknown, pattern: string): string[] {
  return selectMaps(root, pattern).flatMap(({ value }) => Object.keys(value));
}
