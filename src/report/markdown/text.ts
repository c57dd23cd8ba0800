import { plain } from "../style.js";

// GitHub finds mentions, references, links and emoji after it has undone Markdown's escapes, so a backslash does not
// stop them. Only code is left alone: whatever is not plainly a word is therefore written as code.
const PLAIN_WORD = /^=$|^[("']*(?:[\p{L}\p{M}\p{N}]+(?:['’-]\p{L}+)*|\d+\.\d+\p{L}*)%?[)"',.:;?]*$/u;
const LIST_MARKER = /^\d+[.)]$/;
const TRAILING_PUNCTUATION = /[,.:;]$/;

/** A name or a value, on one line. */
export function code(text: string, maxLength = 200): string {
  const line = oneLine(text, maxLength) || " ";
  const ticks = "`".repeat(longestTicks(line) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `\`${line}\``;
}

/** A sentence that may hold anything, on one line. */
export function prose(text: string, maxLength = 400): string {
  const runs: { plain: boolean; text: string }[] = [];
  for (const word of oneLine(text, maxLength).split(" ").filter(Boolean)) {
    const isPlain = PLAIN_WORD.test(word) && !(runs.length === 0 && LIST_MARKER.test(word));
    const last = runs.at(-1);
    if (last?.plain === isPlain) last.text += ` ${word}`;
    else runs.push({ plain: isPlain, text: word });
  }
  return runs.map((run) => (run.plain ? run.text : codeInSentence(run.text))).join(" ");
}

export function fence(text: string, language = "text"): string {
  const ticks = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return `${ticks}${language}\n${plain(text)}\n${ticks}`;
}

/** Cells are Markdown already. */
export function table(headings: string[], rows: string[][]): string {
  // A pipe ends a cell even inside code. Parsers disagree on a backslash before an escaped pipe, so they are parted.
  const escaped = (cell: string): string => cell.replaceAll("\\|", "\\\u200b|").replaceAll("|", "\\|");
  return [headings, headings.map(() => "---"), ...rows].map((row) => `| ${row.map(escaped).join(" | ")} |`).join("\n");
}

/** `title` is HTML, so it never holds a user's text. */
export function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}

/** The line that stands for the items past `shown`. */
export function andMore(items: readonly unknown[], shown: number): string[] {
  return items.length > shown ? [`…and ${items.length - shown} more.`] : [];
}

export function clip(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

function codeInSentence(text: string): string {
  const stop = text.length > 1 && TRAILING_PUNCTUATION.test(text) ? text.slice(-1) : "";
  return code(text.slice(0, text.length - stop.length), text.length) + stop;
}

function oneLine(text: string, maxLength: number): string {
  return plain(clip(text, maxLength)).replace(/\s+/g, " ").trim();
}

function longestTicks(text: string): number {
  return (plain(text).match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
