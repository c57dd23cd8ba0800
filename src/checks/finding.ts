import { counted } from "../result/counted.js";
import { firstFew } from "../result/excerpt.js";
import type { Finding } from "../result/schema.js";

const MOST_LISTED = 10;

export const pass = (detail: string): Finding => ({ status: "pass", detail });
export const fail = (detail: string): Finding => ({ status: "fail", detail });
export const skip = (detail: string): Finding => ({ status: "skip", detail });
/** The check could not look. */
export const couldNotTell = (detail: string): Finding => ({ status: "error", detail });

export function listed(items: readonly (string | number)[], separator = ", "): string {
  return firstFew(items, MOST_LISTED, separator);
}

/** `where` follows the count, as in "running in project shop". */
export function countIs(
  expected: number,
  count: number,
  where: string,
  all: { name: string; state: string }[],
): Finding {
  const which = all.length > 0 ? `: ${listed(all.map(({ name, state }) => `${name} (${state})`))}` : "";
  const found = `${counted(count, "container")} ${where}${which}`;
  return count === expected ? pass(found) : fail(`expected ${expected}, found ${found}`);
}

/** A pattern that holds only a name's own characters and `*` is a name or a glob; any other a regular expression. */
export function nameMatches(noun: string, names: string[], pattern: string): Finding {
  const expression = new RegExp(/^[\w*-]+$/.test(pattern) ? `^${pattern.replace(/\*+/g, ".*")}$` : pattern);
  const wrong = names.filter((name) => !expression.test(name));
  return wrong.length > 0
    ? fail(`${noun} ${wrong.join(", ")} does not match ${pattern}`)
    : pass(`${noun} ${names.join(", ")} matches ${pattern}`);
}

export function size(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toFixed(1)} ${" kMGT"[power]}B`;
}
