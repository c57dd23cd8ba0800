import { findKind } from "../../actions/kinds/declarations.js";
import type { ProviderDeclaration } from "../../providers/declaration.js";
import { declaredServices } from "../../providers/declarations.js";
import type { Findings } from "../loader/findings.js";
import { suggest } from "../nearest.js";
import { isHttpProbe } from "../target.js";
import { callsOf } from "../uses.js";
import { has, maps, type PlacedMap, select, selectEach, selectMaps, stringsIn, texts } from "../walk.js";

/** Keys of one request, command, probe or action that cannot all be meant. */
export function auditCalls(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void {
  const invokes = maps(selectEach(callsOf(manifest), "invoke"));
  for (const invoke of [...invokes, ...selectMaps(manifest, "live.queries.*")]) {
    findKind(invoke.value)?.auditCall?.(invoke, findings);
  }
  for (const action of selectMaps(manifest, "phases.test.actions.*")) auditAction(action, findings);
  for (const probe of selectMaps(manifest, "phases.await_ready.poll.*")) auditProbe(probe, findings);
  const declared = declaredServices({ manifest, providers });
  if (declared === undefined) return;

  const services = new Set(declared);
  const steps = ["*.steps", "test.before", "test.after"].flatMap((list) => selectMaps(manifest, `phases.${list}.*`));
  for (const { value, at } of texts(selectEach([...invokes, ...steps], "service"))) {
    if (services.has(value) || value.includes("{")) continue;
    findings.error("undeclared", at, `the launch starts no service "${value}"${suggest(value, services)}`);
  }
}

function auditAction({ value: action, at }: PlacedMap, findings: Findings): void {
  if (/^false$/i.test(String(action.skip))) {
    findings.error("invalid_value", [...at, "skip"], "takes a reason; remove the line to run the action");
  }
  const kind = findKind(action.invoke);
  if ("junit" in action && kind && !kind.runsOn) {
    findings.error("conflict", [...at, "junit"], "reads what a command wrote, and this action runs none");
  }
  if (typeof action.rerun === "string") auditRerun({ value: action, at }, action.rerun, findings);
  if (action.split) auditSplit({ value: action, at }, findings);
  if (action.needsStack === false && has(action, "invoke.service")) {
    findings.error("conflict", [...at, "needsStack"], "is false, but the command runs in a service of the stack");
  }
}

function auditRerun({ value: action, at }: PlacedMap, rerun: string, findings: Findings): void {
  const place = [...at, "rerun"];
  if (!("junit" in action)) findings.error("conflict", place, "needs `junit`, whose reports name the cases");
  else if (has(action, "invoke.sequence")) {
    findings.error("conflict", place, "stands in for one command, and this action is a sequence");
  } else if (!/(?<![${])\{tests(\.pattern|\.files)?\}/.test(rerun)) {
    findings.error("invalid_value", place, "must hold {tests}, where the cases to run go");
  }
}

function auditSplit({ value: action, at }: PlacedMap, findings: Findings): void {
  const [name, place] = action.split === true ? ["shard", "invoke"] : ["files", "invoke.run"];
  const written = select(action, place).map(({ value }) => value);
  if (stringsIn(written, new RegExp(`(?<!\\$)\\{${name}\\}`)).length > 0) return;
  findings.error("conflict", [...at, "split"], `needs {${name}} in \`${place}\`, or every shard would run all of it`);
}

function auditProbe({ value: probe, at }: PlacedMap, findings: Findings): void {
  if (typeof probe.probe !== "string") return;
  if (isHttpProbe(probe.probe)) {
    for (const key of ["args", "connection"].filter((key) => key in probe)) {
      findings.error("conflict", [...at, key], "is for an MCP tool, and this probe is an HTTP request");
    }
  } else if (/^http_\d+$/.test(String(probe.expect))) {
    const help = `for a request, write ${probe.probe}/`;
    findings.error("conflict", [...at, "expect"], `is an HTTP status, but a bare word is an MCP tool; ${help}`);
  }
}
