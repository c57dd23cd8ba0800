import * as z from "zod/mini";
import { nearest } from "../nearest.js";
import type { ManifestPath } from "../problem.js";
import { chooseBranch } from "./branch.js";
import type { Findings } from "./findings.js";
import { unknownKey, wrongKind, wrongValue } from "./mismatch.js";
import { branchesOf, definitionOf, fits, requiredKeys, type Schema, type Shape, shapeOf } from "./shape.js";
import type { Tree } from "./tree.js";

/** Keys that any map with fixed keys may carry, and that nothing reads. */
export const FREE_KEY = /^(meta$|x-)/;

interface Place {
  at: ManifestPath;
  findings: Findings;
  /** The keys of the map around this one, to tell where a stray key belongs. */
  outer?: Shape;
}

/**
 * Reads a tree as a schema says, reporting everything that does not fit. Zod alone stops at a union, and cannot know
 * that `1.10` was written where text is meant. What is wrong becomes null, so that later passes still see the rest.
 */
export function conform(schema: Schema, tree: Tree, place: Place): unknown {
  const { at, findings } = place;
  const branches = branchesOf(schema);
  const fitting = branches.filter((branch) => fits(branch, tree));
  const chosen = fitting.length > 1 && tree.kind === "map" ? chooseBranch(fitting, tree, at, findings) : fitting[0];
  if (chosen) return conformTo(chosen, tree, place);
  if (fitting.length > 0) return null;
  const text = branches.find((branch) => definitionOf(branch).type === "string");
  if (text && tree.kind === "scalar" && ["number", "boolean"].includes(typeof tree.value)) {
    return conformTo(text, { kind: "scalar", value: tree.written ?? String(tree.value) }, place);
  }
  findings.error("invalid_type", at, wrongKind(schema, tree));
  return null;
}

function conformTo(schema: Schema, tree: Tree, place: Place): unknown {
  const { at, findings } = place;
  const definition = definitionOf(schema);
  const entries = tree.kind === "map" ? tree.entries : new Map<string, Tree>();
  if (definition.type === "unknown") return freeValue(tree, place);
  if (definition.type === "object") return conformObject(schema, entries, place);
  if (definition.type === "record") {
    const read = (key: string, item: Tree): unknown =>
      conform(definition.valueType, item, { at: [...at, key], findings });
    return Object.fromEntries([...entries].map(([key, item]) => [key, read(key, item)]));
  }
  if (definition.type === "array" && tree.kind === "list" && tree.items.length > 0) {
    return tree.items.map((item, index) => conform(definition.element, item, { at: [...at, index], findings }));
  }
  const value = tree.kind === "scalar" ? tree.value : [];
  const issue = z.safeParse(schema, value).error?.issues[0];
  if (!issue) return value;
  findings.error("invalid_value", at, wrongValue(issue, schema, tree));
  return null;
}

function conformObject(schema: Schema, entries: Map<string, Tree>, { at, findings, outer }: Place): unknown {
  const shape = shapeOf(schema);
  const value: Record<string, unknown> = {};
  const missing = new Set(requiredKeys(schema).filter((key) => !entries.has(key)));
  for (const [key, item] of entries) {
    const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (field) value[key] = conform(field, item, { at: [...at, key], findings, outer: shape });
    else if (!FREE_KEY.test(key)) {
      const { message, meant } = unknownKey(key, shape, outer, at);
      findings.error("unknown_key", [...at, key], message, item.keyOffset);
      // One slip is one error: the key that was meant is not also missing.
      missing.delete(meant ?? nearest(key, missing) ?? "");
    }
  }
  for (const key of missing) findings.error("missing_key", [...at, key], `the key "${key}" is missing`);
  return value;
}

/** A body, an argument or an expected value, where YAML's own types hold. */
function freeValue(tree: Tree, { at, findings }: Place): unknown {
  const inner = (item: Tree, key: string | number): unknown => freeValue(item, { at: [...at, key], findings });
  if (tree.kind === "list") return tree.items.map(inner);
  if (tree.kind === "map") return Object.fromEntries([...tree.entries].map(([key, item]) => [key, inner(item, key)]));
  const { value, written = String(value) } = tree;
  if (at.at(-2) === "expect" && at.at(-1) === "equals" && written === "" && value === null) {
    findings.error("invalid_value", at, 'has no value; write the expected one, or null or "" if that is meant');
  }
  const inexact = /^[-+]?\d+$/.test(written) && (/^[-+]?0\d/.test(written) || !Number.isSafeInteger(value));
  if (typeof value === "number" && (inexact || !Number.isFinite(value)) && at[0] !== "meta") {
    findings.warn("suspicious", at, `${written} is read as ${JSON.stringify(value)}; if it is text, put it in quotes`);
  }
  return value;
}
