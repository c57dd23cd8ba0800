import { type Alias, isAlias, isMap, isNode, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import type { ManifestPath } from "../../errors.js";
import { suggest } from "../nearest.js";
import type { Findings } from "./findings.js";
import { type Budget, type Tree, Unreadable } from "./tree.js";

const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;

/** Resolves aliases and merge keys, in time that grows with the result and within its limits. */
export function expand(root: unknown, findings: Findings, budget: Budget, restore: (text: string) => string): Tree {
  const anchors = new Map<string, Node>();
  const resolved = new Map<Alias, Node>();
  const open = new Set<Node>();
  const path: (string | number)[] = [];
  /** The outermost alias being expanded. What it stands for was checked where it was written. */
  let repeating: Alias | undefined;

  function convert(node: unknown, depth: number): Tree {
    if (isAlias(node)) return follow(node, depth);
    if (!isNode(node)) return { kind: "scalar", value: null, written: "" };
    const offset = node.range?.[0];
    budget.spend(depth, isScalar(node) && node.value, repeating?.range?.[0] ?? offset);
    if (node.anchor && !repeating) anchors.set(node.anchor, node);
    if (node.tag && !CORE_TAG.test(node.tag)) {
      report("syntax", `YAML takes "${node.tag}" for a tag and drops it; put the whole value in quotes`, offset);
    }
    if (isScalar(node)) {
      const { value, source } = node;
      return { kind: "scalar", offset, value: typeof value === "string" ? restore(value) : value, written: source };
    }
    if (node.anchor) open.add(node);
    const tree: Tree = isSeq(node)
      ? { kind: "list", offset, items: node.items.map((item, index) => child(index, item, depth)) }
      : { kind: "map", offset, entries: isMap(node) ? entriesOf(node, depth) : new Map() };
    open.delete(node);
    return tree;
  }

  function child(key: string | number, node: unknown, depth: number): Tree {
    path.push(key);
    const tree = convert(node, depth + 1);
    path.pop();
    return tree;
  }

  function follow(alias: Alias, depth: number): Tree {
    const [name, offset] = [alias.source, alias.range?.[0]];
    const target = resolved.get(alias) ?? anchors.get(name);
    if (!target) {
      const hint = suggest(name, anchors.keys()) || "; if this is text, put it in quotes";
      throw new Unreadable("syntax", `no anchor &${name} comes before this alias${hint}`, offset);
    }
    if (open.has(target)) throw new Unreadable("syntax", `the alias *${name} is inside its own anchor`, offset);
    resolved.set(alias, target);
    const outer = repeating;
    repeating ??= alias;
    const tree = convert(target, depth);
    repeating = outer;
    return { ...tree, offset };
  }

  function entriesOf(map: YAMLMap, depth: number): Map<string, Tree> {
    const entries = new Map<string, Tree>();
    const own = new Set<string>();
    for (const pair of map.items) {
      const key = convert(pair.key, depth);
      if (key.kind !== "scalar") report("syntax", "a key must be text; if the value is text, quote it", key.offset);
      else if (key.value === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN") {
        merge(convert(pair.value, depth + 1), entries);
      } else {
        const name = typeof key.value === "string" ? key.value : (key.written ?? "");
        if (own.has(name)) report("duplicate", `the key "${name}" is written twice`, key.offset, [...path, name]);
        own.add(name);
        const value = child(name, pair.value, depth);
        value.keyOffset = key.offset;
        entries.set(name, value);
      }
    }
    return entries;
  }

  /** A map's own keys win over merged ones, and an earlier merge over a later one. */
  function merge(from: Tree, entries: Map<string, Tree>): void {
    for (const source of from.kind === "list" ? from.items : [from]) {
      if (source.kind !== "map") report("syntax", "<< merges a map, or a list of maps", source.offset);
      else for (const [name, value] of source.entries) if (!entries.has(name)) entries.set(name, value);
    }
  }

  function report(code: "syntax" | "duplicate", message: string, offset?: number, at: ManifestPath = [...path]): void {
    if (!repeating) findings.error(code, at, message, offset);
  }

  return convert(root, 0);
}
