import type { ManifestPath } from "../../errors.js";
import type { ProviderDeclaration } from "../../providers/declaration.js";
import { declaredServices } from "../../providers/declarations.js";
import type { Findings } from "../loader/findings.js";
import { nearest, suggest } from "../nearest.js";
import { BRACES, FIXED_NAMES, type Placeholder, parseTemplate, placeholdersIn, portKey, ROW } from "../placeholder.js";
import { isTemplate, templatesOf } from "../uses.js";
import { has, keysAt, type Placed, selectTexts, stringsIn } from "../walk.js";

/** Secrets, parameters and ports: used but not declared, and declared but not used. */
export function auditPlaceholders(
  manifest: unknown,
  findings: Findings,
  providers?: readonly ProviderDeclaration[],
): void {
  const templates = templatesOf(manifest);
  const used = templates.flatMap(({ value, at }) => placeholdersIn(value).map((value) => ({ value, at })));
  const namesOf = (kind: "secret" | "param"): Placed<string>[] =>
    used.flatMap(({ value, at }) => (value.kind === kind ? [{ value: value.name, at }] : []));

  const secrets = ["*", "*.name"].flatMap((entry) => selectTexts(manifest, `requires.secrets.${entry}`));
  const credentials = selectTexts(manifest, "phases.launch.egress.credentials.*.secret");
  const unusedSecrets = compare(secrets, [...namesOf("secret"), ...credentials], "requires.secrets", findings);
  // Every program inherits the environment, which is how most secrets are read.
  if (unusedSecrets.length > 0 && !runsPrograms(manifest)) {
    for (const { value, at } of unusedSecrets) {
      findings.warn("unused", at, `nothing uses this secret: no program runs, and no text holds {secret.${value}}`);
    }
  }

  const params = keysAt(manifest, "params").map((value) => ({ value, at: ["params", value] }));
  const variables = new Set(templates.flatMap(({ value }) => value.match(/\bTESTENV_PARAM_\w+/g) ?? []));
  for (const { value, at } of compare(params, namesOf("param"), "params", findings)) {
    if (variables.has(`TESTENV_PARAM_${portKey(value).toUpperCase()}`)) continue;
    findings.warn("unused", at, `nothing uses this parameter; read it as {param.${value}}`);
  }

  const services = declaredServices({ manifest, providers });
  if (services !== undefined) auditPorts(services, used, findings);
  for (const template of templates) warnOfNearMisses(template, findings);
}

/** Reports each use that is not declared, and returns the declarations that are not used. */
function compare(
  declared: Placed<string>[],
  used: Placed<string>[],
  where: string,
  findings: Findings,
): Placed<string>[] {
  const [known, needed] = [new Set(declared.map(({ value }) => value)), new Set(used.map(({ value }) => value))];
  for (const { value, at } of used.filter(({ value }) => !known.has(value))) {
    findings.error("undeclared", at, `"${value}" is not declared under ${where}${suggest(value, known)}`);
  }
  return declared.filter(({ value }) => !needed.has(value));
}

function runsPrograms(manifest: unknown): boolean {
  return has(manifest, "phases.launch") || stringsIn(manifest).some(({ at }) => isTemplate(at) && readsEnvironment(at));
}

function readsEnvironment(at: ManifestPath): boolean {
  return ["run", "command", "provisioner"].includes(String(at.at(-1))) || at.at(-2) === "names";
}

/** Where the services are known, a port placeholder must name one, or be passed to a command that may listen on it. */
function auditPorts(services: string[], used: Placed<Placeholder>[], findings: Findings): void {
  const ports = used.flatMap(({ value, at }) => (value.kind === "port" ? [{ ...value, at }] : []));
  const keys = services.map((name) => portKey(name));
  const handedOver = ports.filter(({ at }) => {
    if (keys.length > 0 && at.includes("actions")) return false;
    return readsEnvironment(at) || at.at(-2) === "env" || (at[0] === "connections" && at.at(-2) === "args");
  });
  const served = new Set([...keys, ...handedOver.map(({ key }) => key)]);
  for (const { written, key, at } of ports.filter(({ key }) => !served.has(key))) {
    const hint = suggest(key, served) || "; start one under phases.launch";
    findings.error("undeclared", at, `nothing listens on ${written}: the launch starts no service "${key}"${hint}`);
  }
}

/** Other braces are left alone, so a misspelt placeholder would reach the command as it is. */
function warnOfNearMisses({ value, at }: Placed<string>, findings: Findings): void {
  if (!value.includes("{")) return;
  for (const part of parseTemplate(value)) {
    if (typeof part !== "string") continue;
    for (const [written] of part.matchAll(ROW)) {
      findings.warn("suspicious", at, `${written} stays as it is: only an action with \`each\` reads a row`);
    }
    for (const [written, doubled, name] of part.matchAll(BRACES)) {
      const meant = doubled === undefined ? misspelt(name ?? "") : placeholdersIn(`{${doubled.trim()}}`)[0]?.written;
      if (meant)
        findings.warn("suspicious", at, `${written} is not a placeholder and stays as it is; did you mean ${meant}?`);
    }
  }
}

function misspelt(name: string): string | undefined {
  const corrected = name.replace(/^(secret|param)s\./, "$1.").replace(/^([\w-]+)[-.]port$/, "$1_port");
  if (corrected !== name) return `{${corrected}}`;
  const near = name.length >= 4 && /[a-z]/.test(name) ? nearest(name, FIXED_NAMES) : undefined;
  return near && Math.abs(near.length - name.length) <= 1 && near !== `${name}s` ? `{${near}}` : undefined;
}
