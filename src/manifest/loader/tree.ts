import { isMap } from "../field.js";
import { parseTemplate } from "../placeholder.js";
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
export type Tree = { offset?: number; keyOffset?: number } & (
  | { kind: "scalar"; value: unknown; written?: string }
  | { kind: "list"; items: Tree[] }
  | { kind: "map"; entries: Map<string, Tree> }
);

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
    throw new Unreadable("limit", `with its aliases expanded, the manifest is over the limit of ${limit}`, offset);
  }
}

/** The tree of a value that the caller parsed or built. */
export function treeOf(value: unknown, budget = new Budget(), depth = 0): Tree {
  budget.spend(depth, value);
  if (Array.isArray(value))
    return { kind: "list", items: Array.from(value, (item) => treeOf(item, budget, depth + 1)) };
  if (value instanceof Date) return { kind: "scalar", value: value.toJSON() };
  if (!isMap(value)) return { kind: "scalar", value: value ?? null };
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const placeholder = unquotedPlaceholder(entries);
  if (placeholder) return { kind: "scalar", value: placeholder };
  return { kind: "map", entries: new Map(entries.map(([key, item]) => [key, treeOf(item, budget, depth + 1)])) };
}

/** Where a path, or its nearest written parent, starts: at the value when it is a scalar, else at its key. */
export function offsetOf(root: Tree, path: ManifestPath, ofKey = false): number {
  let tree = root;
  for (const key of path) {
    const child = childOf(tree, key);
    if (!child) break;
    tree = child;
  }
  const atKey = ofKey || tree.kind !== "scalar" || tree.value === null;
  return (atKey ? tree.keyOffset : undefined) ?? tree.offset ?? 0;
}

function childOf(tree: Tree, key: string | number): Tree | undefined {
  if (tree.kind === "list") return tree.items[Number(key)];
  return tree.kind === "map" ? tree.entries.get(String(key)) : undefined;
}

/** Other YAML readers take `path: {workdir}` for a map with one empty key, and `{{a.b}}` for the key `{ a.b }`. */
function unquotedPlaceholder([first, second]: [string, unknown][]): string | undefined {
  if (!first || second || first[1] !== null) return undefined;
  const written = `{${first[0].replace(/^\{ (.*) \}$/, "{$1}")}}`;
  const [part] = parseTemplate(written);
  return typeof part === "object" && part.written === written ? written : undefined;
}
