import * as z from "zod/mini";
import { UsageError } from "../../errors.js";
import type { ProviderDeclaration, SchemaIssue } from "../../providers/declaration.js";
import { BUILT_IN_PROVIDERS, outsideProviders, platformOf } from "../../providers/declarations.js";
import { manifestSchema } from "../schema/manifest.js";
import { launchSchema, phasesSchema } from "../schema/phases.js";
import { selectMaps } from "../walk.js";
import { FREE_KEY } from "./conform.js";
import { type Findings, listed } from "./findings.js";
import type { Schema } from "./shape.js";

/** The manifest's schema, with a key under `launch` for each outside provider. `applyOutsideSchemas` checks those. */
export function schemaWith(given: readonly ProviderDeclaration[] = []): Schema {
  checkProviders(given);
  const keys = outsideProviders(given).map(({ name }) => [name, z.optional(z.unknown())]);
  if (keys.length === 0) return manifestSchema;
  const launch = z.optional(z.extend(launchSchema, Object.fromEntries(keys)));
  return z.extend(manifestSchema, { phases: z.extend(phasesSchema, { launch }) });
}

/** Puts what each schema gives back in its key's place, or null where it objects. */
export function applyOutsideSchemas(
  manifest: unknown,
  findings: Findings,
  given?: readonly ProviderDeclaration[],
): void {
  for (const { value: launch, at } of selectMaps(manifest, "phases.launch")) {
    for (const { name, schema } of outsideProviders(given)) {
      if (schema === undefined || !Object.hasOwn(launch, name)) continue;
      const result = schema["~standard"].validate(launch[name]);
      if (result instanceof Promise)
        throw new UsageError(`the schema of the provider ${name} must not be asynchronous`);
      launch[name] = result.issues ? null : (result.value ?? null);
      for (const issue of result.issues ?? []) {
        findings.error(issue.keys ? "unknown_key" : "invalid_value", [...at, name, ...pathOf(issue)], issue.message);
      }
    }
  }
}

function pathOf({ path = [], keys = [] }: SchemaIssue): (string | number)[] {
  const steps = path.map((step) => (typeof step === "object" ? step.key : step));
  return [...steps.map((step) => (typeof step === "number" ? step : String(step))), ...keys.slice(0, 1)];
}

function checkProviders(given: readonly ProviderDeclaration[]): void {
  if (!Array.isArray(given)) throw new UsageError("providers must be a list");
  for (const [index, provider] of given.entries()) {
    const problem = problemOf(provider, given.slice(0, index));
    if (problem) throw new UsageError(`providers[${index}] ${problem}`);
  }
}

function problemOf(provider: ProviderDeclaration, earlier: ProviderDeclaration[]): string | undefined {
  const { name, capabilities, schema, platform } = provider ?? {};
  if (typeof name !== "string" || !/^[a-z][\w-]*$/i.test(name)) return "needs a name of letters, digits, - and _";
  if (earlier.some((other) => other.name === name)) return `has the name of an earlier one: ${name}`;
  const isTaken = name in launchSchema.shape || FREE_KEY.test(name);
  if (isTaken && outsideProviders([provider]).length > 0) return `needs another name: launch.${name} has a meaning`;
  if (!capabilities) return "needs capabilities: { containers, egress, hardening }";
  const platforms = [...new Set(BUILT_IN_PROVIDERS.map(platformOf))];
  if (platform && !platforms.includes(platform))
    return `has the platform ${platform}, which must be ${listed(platforms)}`;
  if (schema && !schema["~standard"]) return "has a schema that is no Standard Schema, as Zod's and Valibot's are";
  return undefined;
}
