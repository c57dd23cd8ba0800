import type { ProviderDeclaration } from "../../providers/declaration.js";
import { declaredServices } from "../../providers/declarations.js";
import type { Findings } from "../loader/findings.js";
import { suggest } from "../nearest.js";
import { portKey } from "../placeholder.js";
import { liveName, sketchTarget, TARGET_FORMS, targetVariable } from "../target.js";
import { targetsOf } from "../uses.js";
import { keysAt, selectTexts } from "../walk.js";
import { callNames } from "./references.js";

export function auditTargets(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void {
  const steps = callNames(manifest);
  const declared = keysAt(manifest, "targets");
  const services = declaredServices({ manifest, providers });
  const known = [...declared, ...(services ?? [])];
  const knownKeys = new Set(known.map((name) => portKey(name)));
  const knownOnlyAtLaunch = services === undefined;
  const unused = new Set(declared);
  for (const { value, at } of targetsOf(manifest)) {
    const target = sketchTarget(value, steps);
    if (!target) findings.error("invalid_value", at, `must be ${TARGET_FORMS}${hintFor(value)}`);
    if (target?.kind === "dynamic") unused.clear();
    if (target?.kind !== "named") continue;
    const { name } = target;
    unused.delete(name);
    if (knownOnlyAtLaunch || knownKeys.has(portKey(name)) || liveName(name) || at[0] === "live") continue;
    if (process.env[targetVariable(name)]) continue;
    const hint = name.includes(".") ? "; a URL starts with http:// or https://" : suggest(name, known);
    findings.error("undeclared", at, `"${name}" is neither under targets nor a service that the launch starts${hint}`);
  }
  for (const name of unused)
    findings.warn("unused", ["targets", name], `nothing uses this target; address it as ${name}/path`);

  for (const { value, at } of ["targets.*", "live.targets.*"].flatMap((pattern) => selectTexts(manifest, pattern))) {
    const target = sketchTarget(value, steps);
    if (target?.kind === "dynamic" || (target?.kind === "url" && !target.method && /^\s*https?:/i.test(value)))
      continue;
    findings.error("invalid_value", at, "must be a URL that starts with http:// or https://");
  }
}

function hintFor(target: string): string {
  return /^(\w+ +)?\//.test(target) ? "; put the service's name before the path, as in web/health" : "";
}
