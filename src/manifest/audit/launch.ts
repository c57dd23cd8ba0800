import type { ProviderDeclaration } from "../../providers/declaration.js";
import { knownProviders, providersOf } from "../../providers/declarations.js";
import { type Findings, listed } from "../loader/findings.js";
import { select, selectMaps, selectTexts } from "../walk.js";

const HOST_RULE = /^(\*\.)?(\[[\da-f:.]+\]|[\p{L}\p{M}\p{N}_.-]+)(:\d{1,5})?$/iu;

export function auditLaunch(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void {
  const chosen = providersOf({ manifest, providers });
  for (const { value: launch, at } of selectMaps(manifest, "phases.launch")) {
    const named = knownProviders(providers).filter(({ name }) => Object.hasOwn(launch, name));
    for (const [index, provider] of named.entries()) {
      const key = [...at, provider.name];
      provider.audit?.({ value: launch[provider.name], at: key }, findings);
      const rivals = named.slice(0, index).flatMap((other) => (goTogether(provider, other) ? [] : other.name));
      if (rivals.length === 0) continue;
      const message = `cannot stand beside ${listed(rivals, "and")}: they are different ways to launch; keep one`;
      findings.error("conflict", key, message);
    }
    if (launch.checkpoint && !Object.hasOwn(launch, "compose"))
      findings.error(
        "conflict",
        [...at, "checkpoint"],
        "needs launch.compose: no other provider can save a stack's data",
      );
    for (const capability of ["egress", "hardening"] as const) {
      if (!(capability in launch) || chosen.some(({ capabilities }) => capabilities[capability])) continue;
      const message = `needs ${keysThatEnforce(capability, providers)}: no other provider can enforce it`;
      findings.error("conflict", [...at, capability], message);
    }
  }
  for (const provider of knownProviders(providers)) auditKeys(manifest, findings, provider, chosen.includes(provider));
  for (const pattern of ["allow.*", "credentials.*.hosts.*"]) {
    for (const { value, at } of selectTexts(manifest, `phases.launch.egress.${pattern}`)) {
      if (value.includes("{") || HOST_RULE.test(value)) continue;
      findings.error(
        "invalid_value",
        at,
        `must be HOST, HOST:PORT or *.DOMAIN, with no scheme or path, but is "${value}"`,
      );
    }
  }
}

function auditKeys(manifest: unknown, findings: Findings, provider: ProviderDeclaration, isChosen: boolean): void {
  const { name, exclusive = [], unsupported = {} } = provider;
  const refused = isChosen
    ? Object.entries(unsupported).map(([path, why]) => [path, `does not apply to launch.${name}: ${why}`] as const)
    : exclusive.map((path) => [path, `applies only to launch.${name}`] as const);
  for (const [path, message] of refused) {
    for (const { at } of select(manifest, path)) findings.error("conflict", at, message);
  }
}

/** Such as `launch.compose`. */
export function keysThatEnforce(capability: "egress" | "hardening", given?: readonly ProviderDeclaration[]): string {
  const able = knownProviders(given).filter(({ capabilities }) => capabilities[capability]);
  return listed(able.map(({ name }) => `launch.${name}`));
}

function goTogether(one: ProviderDeclaration, other: ProviderDeclaration): boolean {
  return Boolean(one.companions?.includes(other.name) || other.companions?.includes(one.name));
}
