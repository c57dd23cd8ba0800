import type { ManifestPath } from "../../errors.js";
import { nearest, suggest } from "../nearest.js";
import { type Findings, listed } from "./findings.js";
import { choicesOf, found, requiredKeys, type Schema, shapeOf } from "./shape.js";
import type { MapTree } from "./tree.js";

/** Which of a union's maps the user meant. Undefined, and reported, when that cannot be told. */
export function chooseBranch(
  branches: Schema[],
  map: MapTree,
  at: ManifestPath,
  findings: Findings,
): Schema | undefined {
  if (branches.every((branch) => requiredKeys(branch).includes("type"))) return byType(branches, map, at, findings);
  const complete = branches.filter((branch) => requiredKeys(branch).every((key) => map.entries.has(key)));
  if (complete.length === 1) return complete[0];
  if (complete.length > 1) {
    findings.error("conflict", at, `has ${listed(complete.map(identifyingKey), "and")}; keep one of them`);
    return undefined;
  }
  const keys = [...map.entries.keys()];
  const begun =
    branches.find((branch) => keys.some((key) => nearest(key, requiredKeys(branch)))) ??
    sole(branches.filter((branch) => keys.some((key) => Object.hasOwn(shapeOf(branch), key))));
  if (!begun) findings.error("missing_key", at, `needs one of the keys ${listed(branches.map(identifyingKey))}`);
  return begun;
}

function byType(branches: Schema[], map: MapTree, at: ManifestPath, findings: Findings): Schema | undefined {
  const types = new Map(branches.map((branch) => [String(choicesOf(shapeOf(branch).type as Schema)[0]), branch]));
  const type = map.entries.get("type");
  const name = type?.kind === "scalar" ? String(type.value) : "";
  if (types.has(name)) return types.get(name);
  const hint = suggest(name, types.keys());
  if (type) findings.error("invalid_value", [...at, "type"], `unknown type ${found(type)}${hint}`);
  else findings.error("missing_key", [...at, "type"], `the key "type" is missing${hint}`);
  return undefined;
}

/** The key by which a branch is known. */
function identifyingKey(branch: Schema): string {
  return `"${requiredKeys(branch).at(-1)}"`;
}

function sole(branches: Schema[]): Schema | undefined {
  return branches.length === 1 ? branches[0] : undefined;
}
