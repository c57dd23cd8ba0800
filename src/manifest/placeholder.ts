import { unescape as decode } from "node:querystring";
import { readJson } from "./long-number.js";

export const FIXED_NAMES = ["slot", "src", "workdir", "profile", "project", "slot_data_path", "docker_host"] as const;
export type FixedName = (typeof FIXED_NAMES)[number];

export type Placeholder = { written: string } & (
  | { kind: "fixed"; name: FixedName }
  | { kind: "port"; key: string }
  | { kind: "secret" | "param"; name: string }
  | { kind: "value"; step: string; field: string }
  | { kind: "row"; text: string; value: unknown }
);

/** Literal text, or a placeholder. */
export type Part = string | Placeholder;

/** The names of the steps whose responses can be read. */
export interface StepNames {
  has(name: string): boolean;
}

/** `{{anything}}`, or `{name}` unless it is the shell's `${name}`. */
export const BRACES = /\{\{([^{}\n]{1,500})\}\}|(?<!\$)\{([A-Za-z0-9_][\w.-]{0,200})\}/g;

/** `{row.NAME}` or `{row.NAME?}`, also after a `$`. A table fills these when the manifest is loaded. */
export const ROW_OR_SUM = /(?<!\{)\{row\.([\w\u00A1-\uFDCF][\w\u00A1-\uFDCF .-]{0,200})(\?)?\}/g;
export const ROW = new RegExp(String.raw`(?<!\$)${ROW_OR_SUM.source}`, "g");

/** What `carried` writes. */
const CARRIED = String.raw`\{row\.[\w%]+=[\w%]*(?:=[\w%]+)?\}`;
const PLACEHOLDER = new RegExp(String.raw`${CARRIED}|(?!\{${CARRIED})(?:${BRACES.source})`, "g");

const NO_STEPS: StepNames = new Set();

/** Splits a template. Braces that are no placeholder of ours stay in the literal text. */
export function parseTemplate(template: string, steps: StepNames = NO_STEPS): Part[] {
  if (!template.includes("{")) return template === "" ? [] : [template];
  const parts: Part[] = [];
  let end = 0;
  for (const { 0: written, 1: reference, 2: name, index } of template.matchAll(PLACEHOLDER)) {
    const before = template[index - 1];
    const found = reference
      ? value(written, reference, before, steps)
      : name
        ? named(written, name, before)
        : cell(written);
    if (!found) continue;
    if (index > end) parts.push(template.slice(end, index));
    parts.push(found);
    end = index + written.length;
  }
  if (end < template.length) parts.push(template.slice(end));
  return parts;
}

export function placeholdersIn(template: string, steps?: StepNames): Placeholder[] {
  return parseTemplate(template, steps).filter((part) => typeof part !== "string");
}

/**
 * A placeholder that holds its own value: a row's cell, with its JSON where it is not text. So an action needs nothing
 * beside it, and whatever copies or hashes one has the values too.
 */
export function carried(column: string, text: string, json?: string): string {
  const escaped = (plain: string): string =>
    plain.replace(/\W+/g, (run) => Buffer.from(run).toString("hex").replace(/../g, "%$&"));
  return `{row.${[column, text, ...(json === undefined ? [] : [json])].map(escaped).join("=")}}`;
}

/** A template that gives just this text, whatever braces it holds. A pattern's `{3}` is left as it is. */
export function inert(column: string, text: string): string {
  return text.replace(PLACEHOLDER, (written) => (/^\{\d+\}$/.test(written) ? written : carried(column, written)));
}

/** A template as the user would know it, with the values of its row. */
export function legible(template: string): string {
  return template.replace(new RegExp(CARRIED, "g"), (written) => cell(written).text);
}

/** A service's name as it stands in a port placeholder. */
export function portKey(service: string, containerPort?: number): string {
  const key = service.toLowerCase().replace(/[^a-z0-9]/g, "_");
  return containerPort === undefined ? key : `${key}_${containerPort}`;
}

function cell(written: string): Extract<Placeholder, { kind: "row" }> {
  const [, text = "", json] = written
    .slice(0, -1)
    .split("=")
    .map((part) => decode(part));
  return { written, kind: "row", text, value: json === undefined ? text : readJson(json) };
}

function named(written: string, name: string, before: string | undefined): Placeholder | undefined {
  const fixed = FIXED_NAMES.find((known) => known === name);
  if (fixed) return { written, kind: "fixed", name: fixed };
  for (const kind of ["secret", "param"] as const) {
    if (name.startsWith(`${kind}.`)) return { written, kind, name: name.slice(kind.length + 1) };
  }
  const service = /^([\w-]+)_port$/.exec(name)?.[1] ?? /^port_([\w-]+)$/.exec(name)?.[1];
  // Leave curl's %{remote_port} alone. Other placeholders may follow a %, as in LIKE '%{slot}%'.
  return service && before !== "%" ? { written, kind: "port", key: portKey(service) } : undefined;
}

function value(written: string, inner: string, before: string | undefined, steps: StepNames): Placeholder | undefined {
  const reference = inner.trim();
  // A step's name may hold dots, so the longest known one wins.
  for (let cut = reference.length; cut > 0; cut--) {
    if (cut < reference.length && reference[cut] !== "." && reference[cut] !== "[") continue;
    const step = reference.slice(0, cut);
    if (steps.has(step)) return { written, kind: "value", step, field: reference.slice(cut).replace(/^\./, "") };
  }
  // {{step.field}} is ours even when no such step ran. Go's {{.Names}} and GitHub's ${{ a.b }} are not.
  const [, step, field] = /^(\w[\w-]*)\.(\w[\w.[\]-]*)$/.exec(inner) ?? [];
  return step && field && before !== "$" ? { written, kind: "value", step, field } : undefined;
}
