import type * as z from "zod/mini";
import type { ManifestPath } from "../../errors.js";
import { nearest, suggest } from "../nearest.js";
import { branchesOf, choicesOf, definitionOf, found, type Schema, type Shape, shapeOf, wanted } from "./shape.js";
import type { Tree } from "./tree.js";

/** Other tools' words for our keys. */
const SYNONYMS = new Map([
  ["name", ["label"]],
  ["command", ["run"]],
  ["cmd", ["run"]],
  ["script", ["run"]],
  ["url", ["http"]],
  ["json", ["body"]],
  ["data", ["body"]],
  ["body", ["json"]],
  ["stdout", ["contains"]],
  ["regex", ["matches"]],
  ["contains", ["includes"]],
  ["min", ["gte"]],
  ["max", ["lte"]],
  ["cases", ["each"]],
  ["rows", ["each"]],
  ["arguments", ["args"]],
  ["assert", ["expect"]],
  ["expect", ["assert"]],
  ["steps", ["sequence", "actions"]],
  ["tests", ["test", "actions"]],
  ["probes", ["poll"]],
]);

export function wrongKind(schema: Schema, tree: Tree): string {
  const types = branchesOf(schema).map((branch) => definitionOf(branch).type);
  const said = `must be ${wanted(schema)}, but is ${found(tree)}`;
  if (tree.kind !== "scalar" && types.includes("string")) return `${said}; if it is text, put it in quotes`;
  if (tree.kind === "map" && types.includes("array")) return `${said}; start each item with "- "`;
  if (tree.kind !== "scalar" || typeof tree.value !== "string") return said;
  if (types.includes("array")) return `${said}; a list of one is written [ITEM]`;
  if (types.includes("number") && /^\d+(\.\d+)? ?[a-z]+$/.test(tree.value))
    return `${said}; write it without a unit (times are in seconds)`;
  return /^(\d+(\.\d+)?|true|false)$/.test(tree.value) ? `${said}; write it without quotes` : said;
}

export function wrongValue(issue: z.core.$ZodIssue, schema: Schema, tree: Tree): string {
  const is = `but is ${found(tree)}`;
  switch (issue.code) {
    case "too_small":
      if (issue.origin === "array" || issue.origin === "string") return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}, ${is}`;
    case "too_big":
      return `must be at most ${issue.maximum}, ${is}`;
    case "invalid_type":
      return `must be a ${issue.expected === "int" ? "whole" : "finite"} number, ${is}`;
    case "invalid_value": {
      const choices = choicesOf(schema).map(String);
      const near = tree.kind === "scalar" && choices.length > 1 ? nearest(String(tree.value), choices) : undefined;
      return `must be ${wanted(schema)}, ${is}${near ? `; did you mean "${near}"?` : ""}`;
    }
    default:
      return `${issue.message}, ${is}`;
  }
}

/** `meant` is the key of this map that the unknown one stands in for. */
export function unknownKey(
  key: string,
  shape: Shape,
  outer: Shape | undefined,
  at: ManifestPath,
): { message: string; meant?: string } {
  const said = `unknown key "${key}"`;
  const keys = Object.keys(shape);
  if (key.includes("\u00A0")) return { message: `${said}; it has a no-break space where a plain one belongs` };
  if (outer && Object.hasOwn(outer, key) && key !== "not")
    return { message: `${said}; it belongs beside "${at.at(-1)}", not under it` };
  const meant = SYNONYMS.get(key)?.find((synonym) => keys.includes(synonym)) ?? nearest(key, keys);
  const holds = (field: Schema): boolean => branchesOf(field).some((branch) => Object.hasOwn(shapeOf(branch), key));
  const homes = Object.entries(shape).flatMap(([name, field]) => (holds(field) ? [name] : []));
  if (homes.length === 1 && homes[0] !== "not")
    return { message: `${said}; it belongs under "${homes[0]}"`, meant: homes[0] };
  if (/^[\w-]+:\S/.test(key))
    return { message: `${said}; YAML needs a space after the colon`, meant: key.split(":")[0] };
  return { message: said + suggest(meant ?? key, keys), meant };
}
