import { foldTraces, isOfTrace } from "./traces.js";

/** Marks for what is left out come on top. */
export interface Room {
  lines: number;
  characters: number;
}

/** How far from its end a text is searched. */
const SEARCHED_LINES = 20_000;
const LONGEST_LINE = 400;
const GAP = "...";
/** The lines that explain a complaint, counted from it, the likeliest first. */
const AROUND = [0, 1, -1, 2, -2, 3, -3, 4];

/** How logs, compilers and runners mark a fault. The bare word is not enough: it is in paths and in the names of tests. */
const COMPLAINT =
  /\b(?:ERROR|FATAL|PANIC|CRITICAL|SEVERE|FAIL(?:ED)?|ERR!)(?![\w=])|[a-z](?:Error|Exception)\b|\b(?:[Ee]rror|[Ff]atal|panic|Failure|Exception)(?:\[\w+\]| [A-Z]+\d+)?:|\[(?:error|crit|emerg)\]|level"?[=:] ?"?(?:error|fatal|[56]0)\b|\bpanicked at |^E {3}|^\s*(?:not ok|[✗✖●]) /;

/** Whether a log or output holds an error or a stack trace. */
export function tellsOfFault(text: string): boolean {
  return text.split("\n").some((line) => complains(line) || isOfTrace(line));
}

/**
 * What fits of a failing program's output. The cause may be above the trace, below it or long before the end. So
 * traces are folded, and if that is not enough, the end shares the room with the last complaints.
 */
export function excerpt(text: string, room: Room): string {
  const folded = foldTraces(lastLines(text.trimEnd(), SEARCHED_LINES)).split("\n");
  const longest = Math.max(LONGEST_LINE, Math.floor(room.characters / folded.length) - 1);
  const lines = folded.map((line) => shortened(line, longest));
  if (lines.length <= room.lines && lines.join("\n").length <= room.characters) return lines.join("\n");

  const kept = new Set<number>();
  let characters = 0;
  for (const at of byWorth(lines, room.lines)) {
    characters += (lines[at]?.length ?? 0) + 1;
    if (kept.size === room.lines || (characters > room.characters && kept.size > 0)) break;
    kept.add(at);
  }
  const shown = lines.flatMap((line, at) => (kept.has(at) ? [line] : line.trim() ? [GAP] : []));
  return shown.filter((line, at) => line !== GAP || shown[at - 1] !== GAP).join("\n");
}

/** The numbers of the lines that say something: the last complaints, the end, what surrounds each fault, the rest. */
function byWorth(lines: string[], room: number): Set<number> {
  const fromEnd = [...lines.entries()].filter(([, line]) => line.trim() !== "" && line !== GAP).reverse();
  // Of a line that repeats, as in a crash loop, the last will do.
  const seen = new Set<string>();
  const distinct = [...fromEnd.entries()].filter(([, [, line]]) => seen.size < seen.add(line).size);
  const complaints = distinct.filter(([, [, line]]) => complains(line)).map(([nth]) => nth);
  const faults = distinct.filter(([, [, line]]) => complains(line) || isOfTrace(line)).map(([nth]) => nth);
  const all = [...fromEnd.keys()];
  const order = [
    ...complaints.slice(0, Math.ceil(room / 4)),
    ...all.slice(0, Math.ceil(room / 5)),
    ...faults.flatMap((nth) => AROUND.map((step) => nth - step)),
    ...all,
  ];
  return new Set(order.flatMap((nth) => fromEnd[nth]?.[0] ?? []));
}

function complains(line: string): boolean {
  return COMPLAINT.test(line.slice(0, LONGEST_LINE));
}

function shortened(line: string, longest: number): string {
  if (line.length <= longest) return line;
  const end = Math.floor(longest / 4);
  return `${line.slice(0, longest - end - 5)} ... ${line.slice(-end)}`.replace(/\p{Cs}/gu, "");
}

export function lastLines(text: string, count: number): string {
  return text.split("\n").slice(-count).join("\n");
}

/** The first `most` items, and a count of the rest. */
export function firstFew(items: readonly (string | number)[], most: number, separator = ", "): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest].join(separator);
}

/** At least the last `size` bytes of what it is given. */
export class LastBytes {
  chunks: Buffer[] = [];
  dropped = 0;
  private length = 0;

  constructor(private readonly size: number) {}

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.length += chunk.length;
    if (this.length < 2 * this.size) return;
    this.chunks = [Buffer.concat(this.chunks).subarray(-this.size)];
    this.dropped += this.length - this.size;
    this.length = this.size;
  }
}
