import { existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { RunContext } from "../../context.js";
import { literalPattern } from "../../manifest/quoting.js";

type Rule = readonly [varying: RegExp, replacement: string];

/** What differs between two runs of one failure. Counts, line numbers and file names stay: they tell failures apart. */
const RULES: Rule[] = [
  [/^.*(?:--:--:--|% Total +% Received).*$/gm, ""],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, "<id>"],
  [/\b\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[.,_]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?/g, "<time>"],
  [/\b\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?\b/g, "<time>"],
  [
    /\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d\d?[ /])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ /]+\d+\b/g,
    "<time>",
  ],
  [/\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b/g, "<time>"],
  // Removed whole, since runners print a duration only beside the tests that were slow.
  [/\(?\b(?:\d+[hm] ?){0,2}\d+(?:\.\d+)? ?(?:[nµum]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?)\b\)?/g, ""],
  [/\b((?:duration|elapsed|took|time|seed|pid)(?:_?ms)?"?[ :=]{1,4})\d[\d.:]*/gi, "$1"],
  [/\(node:\d+\)/g, "(node)"],
  [/\b(?:10\.\d{1,3}|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}\b/g, "<address>"],
  [/(localhost|127\.0\.0\.1|0\.0\.0\.0|::1\]?|<address>|\bport)(?:"?[:=] ?| )\d{2,5}\b/gi, "$1"],
  [/\b(?:0x[0-9a-f]{6,}|(?=\d*[a-f])[0-9a-f]{7,}|\d{12,})\b/gi, "<id>"],
  [/[ \t]{2,}|\t/g, " "],
  [/ $/gm, ""],
];

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR = /\x1b\[[0-9;?]*[A-Za-z]/g;

/** Takes this run's slot, ports and folders, and any times and ids, out of lines of output. */
export function steadier({ place, namedPorts, ledger }: RunContext): (lines: string) => string {
  const layout = ledger.record.layout;
  const published = Object.values(layout?.services ?? {}).flatMap(({ ports }) => ports.map(({ port }) => port));
  const ports = [...namedPorts.values(), ...published, ...Object.values(layout?.ports ?? {})];
  const folders = [place.folder, place.workdir, place.src, repositoryOf(place.src), place.data, place.scratch];
  const own: Rule[] = [
    [COLOUR, ""],
    [/\r+$/gm, ""],
    [/^[^\n]*\r/gm, ""],
    [new RegExp(`${anyPath([place.tmp])}/[\\w.-]+`, "g"), "<tmp>"],
    [new RegExp(anyPath(folders), "g"), "<dir>"],
    [new RegExp(`(?<![\\w>])${anyPath([tmpdir(), "/tmp"])}/[\\w.-]+`, "g"), "<tmp>"],
    [new RegExp(anyPath([homedir()]), "g"), "<home>"],
    [new RegExp(slotPattern(place.slot), "g"), "<slot>"],
  ];
  const leased: Rule[] = ports.length > 0 ? [[new RegExp(`\\b(?:${ports.join("|")})\\b`, "g"), "<port>"]] : [];
  const rules = [...own, ...RULES, ...leased];
  return (lines) => rules.reduce((text, [varying, replacement]) => text.replace(varying, replacement), lines);
}

/** A short `--slot`, such as `a`, is also part of ordinary words. */
function slotPattern(slot: string): string {
  return slot.length < 8 ? `(?<![a-z0-9])${literalPattern(slot)}(?![a-z0-9])` : literalPattern(slot);
}

function anyPath(paths: string[]): string {
  const spellings = paths.flatMap((path) => [path, encodeURI(path), existsSync(path) ? realpathSync(path) : path]);
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  return `(?:${longestFirst.map(literalPattern).join("|")})(?![\\w-])`;
}

/** The base commit runs in a worktree, so the folders above `src` vary too. */
function repositoryOf(src: string): string {
  for (let folder = src; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return src;
}
