import { stripVTControlCharacters } from "node:util";
import { type Context, createContext, Script } from "node:vm";
import { renderPattern, renderText } from "../../manifest/template.js";
import { WHOLE_MIB } from "../output/output.js";
import type { Judging } from "../reply.js";
import { listOf, type Unmet } from "./unmet.js";

export const TOO_LARGE = `more than ${WHOLE_MIB} MiB, of which only \`contains\` can be asked`;
const ABSENT = "text that does not";
const MATCH_TIMEOUT_MS = 10_000;

export function contains({ expect, reply, scope, show }: Judging): Unmet[] {
  return listOf(expect.contains).flatMap((template) => {
    const needle = renderText(template, scope);
    if (reply.outputs.some((output) => output.includes(needle) || uncolored(output.text)?.includes(needle))) return [];
    return [{ key: `contains ${template}`, expected: `text that contains ${show(needle)}`, actual: ABSENT }];
  });
}

export function matches({ expect, reply, scope }: Judging): Unmet[] {
  if (expect.matches === undefined) return [];
  const pattern = new RegExp(renderPattern(expect.matches, scope), "m");
  const [body, stderr] = reply.outputs.map((output) => output.text);
  // An empty stderr is no output: it must not satisfy ^$.
  const texts = [body, stderr || undefined].flatMap((text) => [text, uncolored(text)]);
  if (texts.some((text) => text !== undefined && test(pattern, text))) return [];
  const unseen = reply.outputs.some((output) => output.text === undefined);
  const expected = `text that matches /${expect.matches}/`;
  return [{ key: "matches", expected, actual: unseen ? TOO_LARGE : ABSENT, unseen }];
}

/** The text without colour codes, as a failure shows it. Undefined when it has none. */
function uncolored(text: string | undefined): string | undefined {
  return text?.includes("\u001b") ? stripVTControlCharacters(text) : undefined;
}

let sandbox: { script: Script; context: Context } | undefined;

/** A pattern that backtracks without end would block signals and teardown too. Only `vm` can stop one. */
function test(pattern: RegExp, text: string): boolean {
  sandbox ??= { script: new Script("run()"), context: createContext() };
  sandbox.context.run = (): boolean => pattern.test(text);
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: MATCH_TIMEOUT_MS });
  } catch (cause) {
    throw new Error("`matches` backtracks too much on this output; simplify the pattern", { cause });
  }
}
