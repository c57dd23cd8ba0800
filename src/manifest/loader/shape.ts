import type * as z from "zod/mini";
import { listed } from "./findings.js";
import type { Tree } from "./tree.js";

// Reads the structure of zod schemas, for `conform` and its error messages.

export type Schema = z.core.$ZodType;
export type Shape = Readonly<Record<string, Schema>>;

export function definitionOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return def.type === "optional" ? definitionOf(def.innerType) : def;
}

/** The branches of a union, or the schema itself. */
export function branchesOf(schema: Schema): readonly Schema[] {
  const definition = definitionOf(schema);
  return definition.type === "union" ? definition.options : [schema];
}

export function shapeOf(schema: Schema): Shape {
  const definition = definitionOf(schema);
  return definition.type === "object" ? definition.shape : {};
}

const required = new WeakMap<Schema, string[]>();

export function requiredKeys(schema: Schema): string[] {
  let keys = required.get(schema);
  if (!keys) {
    keys = Object.entries(shapeOf(schema)).flatMap(([key, field]) => (field._zod.def.type === "optional" ? [] : [key]));
    required.set(schema, keys);
  }
  return keys;
}

/** The values of a literal or an enum. */
export function choicesOf(schema: Schema): unknown[] {
  return [...(schema._zod.values ?? [])].filter((value) => value !== undefined);
}

/** Whether a tree is of the schema's kind, whatever is inside it. */
export function fits(schema: Schema, tree: Tree): boolean {
  const { type } = definitionOf(schema);
  if (type === "unknown") return true;
  if (tree.kind === "list") return type === "array";
  if (tree.kind === "map") return type === "object" || type === "record";
  // `teardown:` with nothing under it is an empty map.
  if (tree.value === null) return type === "record" || (type === "object" && requiredKeys(schema).length === 0);
  const kind = typeof tree.value;
  return kind === type || choicesOf(schema).some((choice) => typeof choice === kind);
}

/** What a schema takes, in a user's words. */
export function wanted(schema: Schema): string {
  return listed([...new Set(branchesOf(schema).flatMap(kindsOf))]);
}

/** What a tree is, in a user's words. */
export function found(tree: Tree): string {
  if (tree.kind !== "scalar") return `a ${tree.kind}`;
  if (tree.value === null) return "empty";
  if (typeof tree.value !== "string") return tree.written ?? String(tree.value);
  return JSON.stringify(tree.value.length > 60 ? `${tree.value.slice(0, 60)}...` : tree.value);
}

function kindsOf(schema: Schema): string[] {
  const { type } = definitionOf(schema);
  if (type === "literal" || type === "enum") return choicesOf(schema).map(String);
  if (type === "boolean") return ["true", "false"];
  return [type === "string" ? "text" : type === "number" ? "a number" : type === "array" ? "a list" : "a map"];
}
