import type { ManifestPath } from "../../errors.js";
import type { Findings } from "../loader/findings.js";
import { nearest, suggest } from "../nearest.js";
import { BRACES, parseTemplate, type StepNames } from "../placeholder.js";
import { callsOf, templatesOf } from "../uses.js";
import { select, selectTexts } from "../walk.js";

/** One list of calls: each one's name, and where each name first stands. */
interface Order {
  names: string[];
  first: Map<string, number>;
}

/** A list of calls, of which those before `limit` have run. */
interface Past extends Order {
  limit: number;
}

const NO_CALLS: Order = { names: [], first: new Map() };
const SINGLE_BRACES = /(?<![${])\{(\w[\w -]{0,200})[.[][\w.[\]-]{1,200}\}/g;
const OUT_OF_REACH = "; a value comes from an earlier step of the same sequence, or from a named call in test.before";
const AS_TEXT = "; to send these braces as they are, make them the default of a parameter";

/** Every `{{step.field}}` must name a call that has run by then. */
export function auditReferences(manifest: unknown, findings: Findings): void {
  const everyName = callNames(manifest);
  const orders = new Map<string, Order>();
  for (const list of ["before", "after", "actions.*.invoke.sequence"]) {
    for (const { value, at } of select(manifest, `phases.test.${list}`)) {
      const names = select(value, "*").map((call) => selectTexts(call.value, "name")[0]?.value ?? "");
      const first = new Map(names.map((name, index) => [name, index] as const).reverse());
      orders.set(at.join("."), { names, first });
    }
  }
  for (const { value, at } of templatesOf(manifest)) {
    if (!value.includes("{")) continue;
    const past = pastAt(at, orders);
    const ran: StepNames = { has: (name) => past.some(({ first, limit }) => (first.get(name) ?? limit) < limit) };
    const earlier = (): string[] => past.flatMap(latest);
    for (const part of parseTemplate(value, ran)) {
      const strays = typeof part === "string" ? parseTemplate(part, everyName) : [part];
      for (const stray of strays) {
        if (typeof stray === "string") warnOfNearMiss(stray, at, { ran, earlier }, findings);
        else if (stray.kind === "value" && stray.field !== "" && !ran.has(stray.step)) {
          const hint = everyName.has(stray.step) ? OUT_OF_REACH : hintFor(stray.step, earlier());
          findings.error("undeclared", at, `${stray.written}: no earlier step is named "${stray.step}"${hint}`);
        }
      }
    }
  }
}

export function callNames(manifest: unknown): Set<string> {
  return new Set(callsOf(manifest).flatMap(({ value }) => (typeof value.name === "string" ? [value.name] : [])));
}

function hintFor(step: string, earlier: string[]): string {
  if (step === "secret" || step === "param" || step === "row") return `; a ${step} takes single braces`;
  return suggest(step, earlier) || AS_TEXT;
}

/** Enough names to suggest from, however long the list. */
function latest({ names, limit }: Past): string[] {
  return names.slice(Math.max(0, Math.min(limit, names.length) - 50), limit).filter((name) => name !== "");
}

function pastAt(at: ManifestPath, orders: Map<string, Order>): Past[] {
  const list = (path: ManifestPath, limit: unknown = Number.POSITIVE_INFINITY): Past => ({
    ...(orders.get(path.join(".")) ?? NO_CALLS),
    limit: Number(limit),
  });
  const before = ["phases", "test", "before"];
  if (at[0] === "connections" || at[0] === "targets") return [list(before)];
  if (at[0] !== "phases" || at[1] !== "test") return [];
  if (at[2] === "before") return [list(before, at[3])];
  if (at[2] === "after") return [list(before), list(at.slice(0, 3), at[3])];
  if (at[2] !== "actions") return [];
  return [list(before), list([...at.slice(0, 4), "invoke", "sequence"], at[5] === "sequence" ? at[6] : undefined)];
}

/** Single braces, or ones with spaces in them, may be another tool's template, so this is only a warning. */
function warnOfNearMiss(
  text: string,
  at: ManifestPath,
  { ran, earlier }: { ran: StepNames; earlier: () => string[] },
  findings: Findings,
): void {
  for (const [written, step = ""] of text.matchAll(SINGLE_BRACES)) {
    if (ran.has(step))
      findings.warn("suspicious", at, `${written} stays as it is: a step's value takes double braces, {${written}}`);
  }
  for (const [written, inner] of text.matchAll(BRACES)) {
    const step = /^ *(\w[\w -]*\w)\.\w/.exec(inner ?? "")?.[1];
    const near = step && nearest(step, earlier());
    if (near)
      findings.warn("suspicious", at, `${written} names no earlier step and stays as it is; did you mean "${near}"?`);
  }
}
