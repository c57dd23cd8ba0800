import { foldTraces } from "../../result/traces.js";

const SEARCHED_CHARACTERS = 100_000;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " ", "#39": "'", "#x27": "'" };

/** The words of an HTML page, which a framework's error page has below screens of styles. Undefined for other text. */
export function textOfPage(body: string): string | undefined {
  if (!/^\s*<(?:!doctype html|html)/i.test(body)) return undefined;
  const lines = body
    .slice(0, SEARCHED_CHARACTERS)
    .replace(/<(style|script)\b[\s\S]*?(?:<\/\1>|$)/gi, "")
    .replace(/\s+/g, " ")
    .replace(/<(?:br|\/(?:title|h\d|p|pre|div|tr|li))\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .split("\n")
    .map((line) => line.trim().replace(/&(#?\w{2,4});/g, (written, name) => ENTITIES[name] ?? written));
  return foldTraces([...new Set(lines.filter(Boolean))].join("\n")) || undefined;
}
