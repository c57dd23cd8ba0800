import * as z from "zod/mini";
import type { ManifestPath } from "../../errors.js";
import { LongNumber, readNumber } from "../long-number.js";
import { nearest } from "../nearest.js";
import { chooseBranch } from "./branch.js";
import type { Findings } from "./findings.js";
import { unknownKey, wrongKind, wrongValue } from "./mismatch.js";
import { branchesOf, definitionOf, fits, requiredKeys, type Schema, type Shape, shapeOf } from "./shape.js";
import { startOf, type Tree } from "./tree.js";

/** Keys that any map with fixed keys may carry, and that nothing reads. */
export const FREE_KEY = /^(meta$|x-)/;

const NO_ENTRIES: ReadonlyMap<string, Tree> = new Map();

interface RunPaths {
  /** The way to the current value. It changes as the walk goes on, since a copy for each value would be slow. */
  at: (string | number)[];
  findings: Findings;
}

/**
 * Reads a tree as a schema says, reporting everything that does not fit. Zod alone stops at a union, and cannot know
 * that `1.10` was written where text is meant. What is wrong becomes null, so that later passes still see the rest.
 * `outer` is the keys of the map around this one, to tell where a stray key belongs.
 */
export function conform(schema: Schema, tree: Tree, place: RunPaths, outer?: Shape): unknown {
  const { at, findings } = place;
  const branches = branchesOf(schema);
  const fitting = branches.filter((branch) => fits(branch, tree));
  const chosen = fitting.length > 1 && tree.kind === "map" ? chooseBranch(fitting, tree, at, findings) : fitting[0];
  if (chosen) return conformTo(chosen, tree, place, outer);
  if (fitting.length > 0) return null;
  const text = branches.find((branch) => definitionOf(branch).type === "string");
  if (text && tree.kind === "scalar" && ["number", "boolean"].includes(typeof tree.value)) {
    return conformTo(text, { kind: "scalar", value: tree.written ?? String(tree.value) }, place);
  }
  if (text && tree.cell !== undefined) return conformTo(text, { kind: "scalar", value: tree.cell }, place);
  findings.error("invalid_type", at, wrongKind(schema, tree), startOf(tree));
  return null;
}

function conformChild(schema: Schema, key: string | number, tree: Tree, place: RunPaths, outer?: Shape): unknown {
  place.at.push(key);
  const value = conform(schema, tree, place, outer);
  place.at.pop();
  return value;
}

function conformTo(schema: Schema, tree: Tree, place: RunPaths, outer?: Shape): unknown {
  const definition = definitionOf(schema);
  const entries = tree.kind === "map" ? tree.entries : NO_ENTRIES;
  if (definition.type === "unknown") return freeValue(tree, place.at, place.findings);
  if (definition.type === "object") return conformObject(schema, entries, place, outer);
  if (definition.type === "record") {
    const read = (key: string, item: Tree): unknown => conformChild(definition.valueType, key, item, place);
    return Object.fromEntries([...entries].map(([key, item]) => [key, read(key, item)]));
  }
  if (definition.type === "array" && tree.kind === "list" && tree.items.length > 0) {
    return tree.items.map((item, index) => conformChild(definition.element, index, item, place));
  }
  const value = tree.kind === "scalar" ? tree.value : [];
  const issue = z.safeParse(schema, value).error?.issues[0];
  if (!issue) return value;
  place.findings.error("invalid_value", place.at, wrongValue(issue, schema, tree), startOf(tree));
  return null;
}

function conformObject(schema: Schema, entries: ReadonlyMap<string, Tree>, place: RunPaths, outer?: Shape): unknown {
  const { at, findings } = place;
  const shape = shapeOf(schema);
  const value: Record<string, unknown> = {};
  let missing = requiredKeys(schema).filter((key) => !entries.has(key));
  entries.forEach((item, key) => {
    const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (field) value[key] = conformChild(field, key, item, place, shape);
    else if (!FREE_KEY.test(key)) {
      const { message, meant = nearest(key, missing) } = unknownKey(key, shape, outer, at);
      findings.error("unknown_key", [...at, key], message, item.keyOffset);
      // Report a misspelt key once, and not again as a missing key.
      missing = missing.filter((other) => other !== meant);
    }
  });
  for (const key of missing) findings.error("missing_key", [...at, key], `the key "${key}" is missing`);
  return value;
}

function isExpectation(at: ManifestPath): boolean {
  if (at.at(-1) === "not" && isExpectation(at.slice(0, -1))) return true;
  return at.at(-1) === "expect" || (at.at(-2) === "fields" && at.at(-3) === "expect");
}

/** A body, an argument or an expected value, where YAML's own types hold. */
function freeValue(tree: Tree, at: ManifestPath, findings: Findings): unknown {
  const inner = (item: Tree, key: string | number): unknown => freeValue(item, [...at, key], findings);
  if (tree.kind === "list") return tree.items.map(inner);
  if (tree.kind === "map") return Object.fromEntries([...tree.entries].map(([key, item]) => [key, inner(item, key)]));
  const { value, written = String(value) } = tree;
  if (at.at(-1) === "equals" && isExpectation(at.slice(0, -1)) && written === "" && value === null) {
    findings.error("invalid_value", at, 'has no value; write the expected one, or null or "" if that is meant');
  }
  const exact = typeof value === "number" && at[0] !== "meta" && readNumber(written);
  if (exact instanceof LongNumber) return exact;
  const inexact =
    /^[-+]?\d+$/.test(written) && (/^[-+]?0\d/.test(written) || BigInt(written).toString() !== `${value}`);
  if (typeof value === "number" && (inexact || !Number.isFinite(value)) && at[0] !== "meta") {
    findings.warn("suspicious", at, `${written} is read as ${JSON.stringify(value)}; if it is text, put it in quotes`);
  }
  return value;
}
