import { isMap } from "../field.js";
import { LongNumber, readNumber } from "../long-number.js";
import { parseTemplate, ROW } from "../placeholder.js";
import type { ManifestPath } from "../walk.js";

/** Far above real use: a manifest of 10,000 actions is about 1 MiB, 350,000 tokens and 100,000 values. */
export const LIMITS = {
  bytes: 4 * 2 ** 20,
  tokens: 1_500_000,
  depth: 64,
  values: 1_000_000,
  characters: 32 * 2 ** 20,
  problems: 1000,
};

/** A manifest as it was written, aliases expanded. The offsets are there when it came from text. */
export type Tree = {
  offset?: number;
  keyOffset?: number;
  /** For a value read from a CSV cell, that cell's text. */
  cell?: string;
} & (
  | { kind: "scalar"; value: unknown; written?: string }
  | { kind: "list"; items: Tree[] }
  | { kind: "map"; entries: Map<string, Tree> }
);

export type MapTree = Extract<Tree, { kind: "map" }>;

/** Input that cannot be read any further. */
export class Unreadable extends Error {
  constructor(
    readonly code: "syntax" | "limit",
    message: string,
    readonly offset = 0,
  ) {
    super(message);
  }
}

export function tooDeep(offset?: number): Unreadable {
  return new Unreadable("limit", `values are nested more than ${LIMITS.depth} levels deep`, offset);
}

/** Counts what a tree costs while it is built, so that a few lines of aliases cannot fill the memory. */
export class Budget {
  private values = 0;
  private characters = 0;

  spend(depth: number, text: unknown, offset?: number): void {
    if (depth > LIMITS.depth) throw tooDeep(offset);
    if (typeof text === "string") this.characters += text.length;
    if (++this.values <= LIMITS.values && this.characters <= LIMITS.characters) return;
    const limit = `${LIMITS.values} values or ${LIMITS.characters / 2 ** 20} MiB of text`;
    throw new Unreadable(
      "limit",
      `with its aliases and tables expanded, the manifest is over the limit of ${limit}`,
      offset,
    );
  }
}

/** The tree of a value that the caller parsed or built. In data, `{"slot": null}` is no placeholder that YAML misread. */
export function treeOf(value: unknown, budget = new Budget(), { isData = false, depth = 0 } = {}): Tree {
  budget.spend(depth, value);
  const inner = (item: unknown): Tree => treeOf(item, budget, { isData, depth: depth + 1 });
  if (Array.isArray(value)) return { kind: "list", items: Array.from(value, inner) };
  if (value instanceof LongNumber) return { kind: "scalar", value: Number(value), written: value.digits };
  if (value instanceof Date) return { kind: "scalar", value: value.toJSON() };
  if (!isMap(value)) return { kind: "scalar", value: value ?? null };
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const placeholder = !isData && unquotedPlaceholder(entries);
  if (placeholder) return { kind: "scalar", value: placeholder };
  return { kind: "map", entries: new Map(entries.map(([key, item]) => [key, inner(item)])) };
}

/** Where a path, or its nearest written parent, starts. */
export function offsetOf(root: Tree, path: ManifestPath): number | undefined {
  let tree = root;
  for (const key of path) {
    const child = childOf(tree, key);
    if (!child) break;
    tree = child;
  }
  return startOf(tree);
}

/** At the value when it is a scalar or a cell, else at its key. */
export function startOf(tree: Tree): number | undefined {
  const atKey = tree.cell === undefined && (tree.kind !== "scalar" || tree.value === null);
  return (atKey ? tree.keyOffset : undefined) ?? tree.offset;
}

export function childOf(tree: Tree | undefined, key: string | number): Tree | undefined {
  if (tree?.kind === "list") return tree.items[Number(key)];
  return tree?.kind === "map" ? tree.entries.get(String(key)) : undefined;
}

export function childrenOf(tree: Tree): Iterable<Tree> {
  return tree.kind === "map" ? tree.entries.values() : itemsOf(tree);
}

export function itemsOf(tree: Tree | undefined): Tree[] {
  return tree?.kind === "list" ? tree.items : [];
}

/** A scalar where text is meant, so that `1.10` stays as it was written. */
export function textOf(tree: Tree | undefined): string | undefined {
  if (tree?.kind !== "scalar" || tree.value === null) return undefined;
  return typeof tree.value === "string" ? tree.value : (tree.written ?? String(tree.value));
}

export function plainValue(tree: Tree): unknown {
  if (tree.kind === "scalar") {
    const exact = typeof tree.value === "number" && readNumber(tree.written ?? "");
    return exact instanceof LongNumber ? exact : tree.value;
  }
  if (tree.kind === "list") return tree.items.map(plainValue);
  return Object.fromEntries([...tree.entries].map(([key, item]) => [key, plainValue(item)]));
}

/** A copy with these entries set, or removed where they are undefined. */
export function withEntries(map: MapTree, changes: Record<string, Tree | undefined>): MapTree {
  const entries = new Map(map.entries);
  for (const [key, item] of Object.entries(changes)) {
    if (item) entries.set(key, item);
    else entries.delete(key);
  }
  return { ...map, entries };
}

/** Other YAML readers take `path: {workdir}` for a map with one empty key, and `{{a.b}}` for the key `{ a.b }`. */
function unquotedPlaceholder([first, second]: [string, unknown][]): string | undefined {
  if (!first || second || first[1] !== null) return undefined;
  const written = `{${first[0].replace(/^\{ (.*) \}$/, "{$1}")}}`;
  const [part] = parseTemplate(written);
  const found = typeof part === "object" ? part.written : written.match(ROW)?.[0];
  return found === written ? written : undefined;
}
