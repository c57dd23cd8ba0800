import { type Findings, listed } from "../loader/findings.js";
import { suggest } from "../nearest.js";
import { isHttpProbe, liveName, sketchTarget } from "../target.js";
import { callsOf } from "../uses.js";
import { has, keysAt, maps, type Placed, select, selectEach, selectMaps, stringsIn, texts } from "../walk.js";
import { launchesContainers } from "./launch.js";

const BODIES = ["body", "bodyFile", "form", "multipart"];
const TOKEN = /^[\w!#$%&'*+.^`|~{}-]+$/;

type Entry = Placed<Record<string, unknown>>;

/** Keys of one request, command, probe or action that cannot all be meant. */
export function auditCalls(manifest: unknown, findings: Findings): void {
  const invokes = maps(selectEach(callsOf(manifest), "invoke"));
  for (const invoke of [...invokes, ...selectMaps(manifest, "live.queries.*")]) {
    if (typeof invoke.value.http === "string") auditRequest(invoke, invoke.value.http, findings);
  }
  for (const action of selectMaps(manifest, "phases.test.actions.*")) auditAction(action, findings);
  for (const probe of selectMaps(manifest, "phases.await_ready.poll.*")) auditProbe(probe, findings);
  if (launchesContainers(manifest)) return;

  const processes = new Set(keysAt(manifest, "phases.launch.processes"));
  const steps = ["*.steps", "test.before", "test.after"].flatMap((list) => selectMaps(manifest, `phases.${list}.*`));
  for (const { value, at } of texts(selectEach([...invokes, ...steps], "service"))) {
    if (processes.has(value) || value.includes("{")) continue;
    findings.error("undeclared", at, `the launch starts no service "${value}"${suggest(value, processes)}`);
  }
}

function auditRequest({ value: request, at }: Entry, http: string, findings: Findings): void {
  const bodies = BODIES.filter((key) => key in request);
  if (bodies[1])
    findings.error("conflict", [...at, bodies[1]], `a request has one body, but this has ${listed(bodies, "and")}`);
  for (const name of keysAt(request, "headers")) {
    if (!TOKEN.test(name))
      findings.error("invalid_value", [...at, "headers", name], "is not the name of an HTTP header");
  }
  const given =
    typeof request.method === "string" && !request.method.includes("{") ? request.method.toUpperCase() : undefined;
  if (given && !/^[A-Z-]+$/.test(given))
    findings.error("invalid_value", [...at, "method"], "must be a method such as POST");
  const target = sketchTarget(http);
  if (!target || target.kind === "dynamic") return;
  if (given && target.method && given !== target.method) {
    findings.error("conflict", [...at, "method"], `is ${given}, but http says ${target.method}; keep one`);
  }
  const method = target.method ?? given ?? (bodies.length > 0 ? "POST" : "GET");
  if (target.kind === "named" && liveName(target.name) && method !== "GET" && method !== "HEAD") {
    findings.warn(
      "conflict",
      [...at, "http"],
      `the live stack takes only GET and HEAD, so this ${method} fails unsent`,
    );
  }
}

function auditAction({ value: action, at }: Entry, findings: Findings): void {
  if (action.skip === "false") {
    findings.error("invalid_value", [...at, "skip"], "takes a reason; remove the line to run the action");
  }
  if ("junit" in action && (has(action, "invoke.http") || has(action, "invoke.tool"))) {
    findings.error("conflict", [...at, "junit"], "reads what a command wrote, and this action runs none");
  }
  if (typeof action.rerun === "string") auditRerun({ value: action, at }, action.rerun, findings);
  if (action.split) auditSplit({ value: action, at }, findings);
  if (action.needsStack === false && has(action, "invoke.service")) {
    findings.error("conflict", [...at, "needsStack"], "is false, but the command runs in a service of the stack");
  }
}

function auditRerun({ value: action, at }: Entry, rerun: string, findings: Findings): void {
  const place = [...at, "rerun"];
  if (!("junit" in action)) findings.error("conflict", place, "needs `junit`, whose reports name the cases");
  else if (has(action, "invoke.sequence")) {
    findings.error("conflict", place, "stands in for one command, and this action is a sequence");
  } else if (!/(?<![${])\{tests(\.pattern|\.files)?\}/.test(rerun)) {
    findings.error("invalid_value", place, "must hold {tests}, where the cases to run go");
  }
}

function auditSplit({ value: action, at }: Entry, findings: Findings): void {
  const [name, place] = action.split === true ? ["shard", "invoke"] : ["files", "invoke.run"];
  const written = select(action, place).map(({ value }) => value);
  if (stringsIn(written, new RegExp(`(?<!\\$)\\{${name}\\}`)).length > 0) return;
  findings.error("conflict", [...at, "split"], `needs {${name}} in \`${place}\`, or every shard would run all of it`);
}

function auditProbe({ value: probe, at }: Entry, findings: Findings): void {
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
