import { stripVTControlCharacters } from "node:util";
import { type Context, createContext, Script } from "node:vm";
import { legible } from "../../manifest/placeholder.js";
import { renderPattern, renderText, type Scope } from "../../manifest/template.js";
import { WHOLE_MIB } from "../output/output.js";
import type { Judging } from "../reply.js";
import { type Check, listOf } from "./unmet.js";

export const TOO_LARGE = `more than ${WHOLE_MIB} MiB, of which only \`contains\` can be asked`;
const MATCH_TIMEOUT_MS = 10_000;

export function contains(templates: string | string[] | undefined, { reply, scope, show }: Judging): Check[] {
  return listOf(templates).map((template) => {
    const needle = renderText(template, scope);
    const holds =
      reply.outputs.some((output) => output.includes(needle) || uncolored(output.text)?.includes(needle)) ||
      reply.unescaped.some((text) => text.includes(needle));
    return { key: `contains ${template}`, holds, tell: () => told("contain", "contains", show(needle), holds) };
  });
}

export function matches(template: string | undefined, { reply, scope }: Judging): Check[] {
  if (template === undefined) return [];
  const [body, stderr] = reply.outputs.map((output) => output.text);
  // An empty stderr is no output: it must not satisfy ^$.
  const texts = [body, stderr || undefined].flatMap((text) => [text, uncolored(text)]);
  const holds = texts.some((text) => text !== undefined && isMatch(template, scope, text));
  const unseen = !holds && reply.outputs.some((output) => output.text === undefined);
  const tell: Check["tell"] = () => ({
    ...told("match", "matches", `/${legible(template)}/`, holds),
    ...(unseen && { actual: TOO_LARGE, unseen }),
  });
  return [{ key: "matches", holds: unseen ? undefined : holds, tell }];
}

export function isMatch(template: string, scope: Scope, text: string): boolean {
  const pattern = new RegExp(renderPattern(template, scope), "m");
  return withinMatchTime("matches", () => pattern.test(text));
}

let sandbox: { script: Script; context: Context } | undefined;

/** A pattern that backtracks without end would block signals and teardown too. Only `vm` can stop one. */
export function withinMatchTime<T>(key: string, run: () => T): T {
  sandbox ??= { script: new Script("run()"), context: createContext() };
  sandbox.context.run = run;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: MATCH_TIMEOUT_MS });
  } catch (cause) {
    throw new Error(`\`${key}\` backtracks too much on this output; simplify the pattern`, { cause });
  }
}

function told(verb: string, verbs: string, what: string, holds: boolean): ReturnType<Check["tell"]> {
  return {
    expected: `text that ${verbs} ${what}`,
    denied: `text that does not ${verb} ${what}`,
    actual: holds ? "text that does" : "text that does not",
  };
}

/** The text without colour codes, as a failure shows it. Undefined when it has none. */
function uncolored(text: string | undefined): string | undefined {
  return text?.includes("\u001b") ? stripVTControlCharacters(text) : undefined;
}
