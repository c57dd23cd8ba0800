import { Failure } from "../errors.js";
import { isMap, readField } from "./field.js";
import { writeJson } from "./long-number.js";
import { suggest } from "./nearest.js";
import { type FixedName, type Part, type Placeholder, parseTemplate } from "./placeholder.js";
import { literalPattern } from "./quoting.js";
import { fillHoles, HOLE, type ShellContext } from "./shell.js";
import { joinUrl } from "./url.js";

export type { FixedName };

/** Where placeholders get their values. Each function throws a clear error for a name it does not know. */
export interface Scope {
  fixed(name: FixedName): string;
  /** By key: `api`, `db_5432`. */
  port(key: string): number;
  secret(name: string): string;
  param(name: string): string;
  /** Responses of earlier steps, by name. */
  values: ReadonlyMap<string, unknown>;
  /** What came with each of those responses (`status`, `headers`, `stdout`...), for a field that its body lacks. */
  replies?: ReadonlyMap<string, Record<string, unknown>>;
}

/** `encode` is applied to each value, never to the text around it. */
export function renderText(template: string, scope: Scope, encode = (value: string): string => value): string {
  if (!template.includes("{")) return template;
  return parseTemplate(template, scope.values)
    .map((part) => (typeof part === "string" ? part : encode(textOf(part, scope))))
    .join("");
}

export function renderEach(templates: Record<string, string> | undefined, scope: Scope): Record<string, string> {
  return Object.fromEntries(Object.entries(templates ?? {}).map(([name, value]) => [name, renderText(value, scope)]));
}

/** The source of a regular expression in which each value matches only itself. */
export function renderPattern(template: string, scope: Scope): string {
  return renderText(template, scope, literalPattern);
}

/** Fills every string in a JSON value. A `{{step.field}}` alone in a string keeps its type. */
export function renderValue(template: unknown, scope: Scope): unknown {
  if (Array.isArray(template)) return template.map((item) => renderValue(item, scope));
  if (isMap(template)) {
    const entries = Object.entries(template);
    return Object.fromEntries(entries.map(([key, value]) => [renderText(key, scope), renderValue(value, scope)]));
  }
  if (typeof template !== "string" || !template.includes("{")) return template;
  const [first, second] = parseTemplate(template, scope.values);
  const alone = typeof first === "object" && first.kind === "value" && second === undefined;
  return alone ? lookUp(first, scope) : renderText(template, scope);
}

/** Fills a body that was written as text. Where that text is JSON, each value stays one JSON string or value. */
export function renderBody(template: string, scope: Scope): string {
  const parts = parseTemplate(template, scope.values);
  if (!isJson(parts)) return renderText(template, scope);
  let quoted = false;
  const filled = parts.map((part) => {
    if (typeof part === "string") {
      for (const [token] of part.matchAll(/\\.|"/g)) if (token === '"') quoted = !quoted;
      return part;
    }
    if (quoted) return JSON.stringify(textOf(part, scope)).slice(1, -1);
    const value = lookUp(part, scope);
    // A parameter is always text, so `"limit": {param.limit}` is how a number is written.
    const literal = part.kind === "param" && /^(-?(0|[1-9]\d*)(\.\d+)?|true|false|null)$/.test(String(value));
    return literal ? value : writeJson(value);
  });
  return filled.join("");
}

/** Escapes each value for the part of the URL or HTTP target that it lands in. */
export function renderUrl(template: string, scope: Scope): string {
  if (!template.includes("{")) return template;
  const parts = parseTemplate(template, scope.values);
  return joinUrl(
    parts.map((part) => (typeof part === "string" ? part : { written: nameOf(part), text: textOf(part, scope) })),
  );
}

/** A sh script in which no value can be more than text, and the variables through which it reads them. */
export function renderShell(template: string, scope: Scope): { script: string; env: Record<string, string> } {
  if (template.includes(HOLE)) throw new Failure("a command cannot hold a NUL character");
  const parts = parseTemplate(template, scope.values);
  const placeholders = parts.filter((part) => typeof part !== "string");
  const env: Record<string, string> = {};
  if (placeholders.length === 0) return { script: template, env };
  let filled = 0;
  const script = fillHoles(parts.map((part) => (typeof part === "string" ? part : HOLE)).join(""), (context) => {
    const placeholder = placeholders[filled++] as Placeholder;
    const variable = `TESTENV_VALUE_${filled}`;
    if (context !== "comment") env[variable] = shellValue(placeholder, textOf(placeholder, scope), context);
    return variable;
  });
  return { script, env };
}

function lookUp(placeholder: Placeholder, scope: Scope): unknown {
  if (placeholder.kind === "fixed") return scope.fixed(placeholder.name);
  if (placeholder.kind === "row") return placeholder.value;
  if (placeholder.kind === "port") return scope.port(placeholder.key);
  if (placeholder.kind !== "value") return scope[placeholder.kind](placeholder.name);
  const { written, step, field } = placeholder;
  if (!scope.values.has(step)) {
    throw new Failure(`${written}: no earlier step is named "${step}"${suggest(step, scope.values.keys())}`);
  }
  const reading = readField(scope.values.get(step), field);
  if (reading.found) return reading.value;
  const first = /^[^.[]*/.exec(field)?.[0] ?? "";
  const reply = scope.replies?.get(step) ?? {};
  const ofReply = Object.hasOwn(reply, first) && !readField(scope.values.get(step), first).found;
  const fallback = ofReply ? readField(reply, first === "headers" ? field.toLowerCase() : field) : reading;
  if (!fallback.found) throw new Failure(`${written}: ${fallback.message}`);
  return fallback.value;
}

function textOf(placeholder: Placeholder, scope: Scope): string {
  if (placeholder.kind === "row") return placeholder.text;
  const value = lookUp(placeholder, scope);
  return typeof value === "string" ? value : (writeJson(value) ?? "");
}

function isJson(parts: Part[]): boolean {
  try {
    return typeof JSON.parse(parts.map((part) => (typeof part === "string" ? part : "1")).join("")) === "object";
  } catch {
    return false;
  }
}

/** A placeholder as the user wrote it. */
function nameOf({ written, kind }: Placeholder): string {
  return kind === "row" ? written.replace(/=.*/, "}") : written;
}

function shellValue(placeholder: Placeholder, value: string, context: ShellContext): string {
  const written = nameOf(placeholder);
  const isForeign = placeholder.kind === "value" || placeholder.kind === "row";
  if (value.includes("\0")) throw new Failure(`${written} holds a NUL character, which no command can be given`);
  // Some shells run commands that they find in an arithmetic operand.
  if (context === "arithmetic" && !/^-?\d+$/.test(value)) {
    throw new Failure(`${written} stands in $((...)) and is not a whole number`);
  }
  if (context === "script" && isForeign && !/^[\p{L}\p{N}_@%+=:,./-]*$/u.test(value)) {
    throw new Failure(`${written} stands in a script for a second shell, which could run its value as a command`, {
      help: `write \`env: { VALUE: "${written}" }\` beside \`run\`, and let that script read "$VALUE"`,
    });
  }
  return value;
}
