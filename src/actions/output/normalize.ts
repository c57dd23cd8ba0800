import { existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { RunContext } from "../../context.js";
import { maskNoise } from "../../gate/decision/noise.js";
import { literalPattern } from "../../manifest/quoting.js";

type Rule = readonly [varying: RegExp, replacement: string];

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR = /\x1b\[[0-9;?]*[A-Za-z]/g;

/** Replaces this run's slot, ports and folders in lines of output. `mask` replaces whatever else varies. */
export function normalizeOutput(
  { place, namedPorts, ledger }: RunContext,
  mask: (lines: string) => string = maskNoise,
): (lines: string) => string {
  const layout = ledger.record.layout;
  const published = Object.values(layout?.services ?? {}).flatMap(({ ports }) => ports.map(({ port }) => port));
  const ports = [...namedPorts.values(), ...published, ...Object.values(layout?.ports ?? {})];
  const folders = [place.folder, place.workdir, place.src, repositoryOf(place.src), place.data, place.scratch];
  const own: Rule[] = [
    [COLOUR, ""],
    [/\r+$/gm, ""],
    [/^[^\n]*\r/gm, ""],
    [new RegExp(`${anyPath([place.tmp, place.shortTmp ?? place.tmp])}/[\\w.-]+`, "g"), "<tmp>"],
    [new RegExp(anyPath(folders), "g"), "<dir>"],
    [new RegExp(`(?<![\\w>])${anyPath([tmpdir(), "/tmp"])}/[\\w.-]+`, "g"), "<tmp>"],
    [new RegExp(anyPath([homedir()]), "g"), "<home>"],
    [new RegExp(slotPattern(place.slot), "g"), "<slot>"],
  ];
  const leased: Rule[] = ports.length > 0 ? [[new RegExp(`\\b(?:${ports.join("|")})\\b`, "g"), "<port>"]] : [];
  return (lines) => replaceEach(leased, mask(replaceEach(own, lines)));
}

function replaceEach(rules: Rule[], lines: string): string {
  return rules.reduce((text, [varying, replacement]) => text.replace(varying, replacement), lines);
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

/** The base commit runs in another checkout, so the folders above `src` vary too. */
function repositoryOf(src: string): string {
  for (let folder = src; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return src;
}
