import { maskNoise } from "./noise.js";

/** A line with its times and ids masked, as words, so that spacing and the style of quotes do not count. */
interface Line {
  written: string;
  words: string[];
  key: string;
  /** What was masked, and could be data. */
  values: string[];
}

/** The first line in which two failures differ. Either side may lack it. */
export interface TextDifference {
  now?: string;
  before?: string;
}

const WORD = /[^\s'"`;,:=()[\]{}]+|[()[\]{}'"`]/g;
const NUMBER = /^-?\d[\d.]*(?:e[+-]?\d+)?\W?$/;

/**
 * Compares the texts of a test's failed attempts on the change (`now`) with those on the base (`then`). What differs
 * between the base's own attempts is noise. One of the change's attempts must match in all the rest.
 */
export function compareTexts(now: string[], then: string[], { anyOrder = false } = {}): TextDifference | undefined {
  if (now.some((text) => then.includes(text))) return undefined;
  const [ours, theirs] = [now.map(linesOf), then.map(linesOf)];
  const differences = ours.map(lineMatcher(theirs, anyOrder));
  return differences.includes(undefined) ? changedValue(ours, theirs) : differences[0];
}

function linesOf(text: string): Line[] {
  return text.split("\n").flatMap((written) => {
    const values: string[] = [];
    const words = maskNoise(written, values).replaceAll(/['`]/g, '"').match(WORD) ?? [];
    return words.length + values.length > 0 ? [{ written, words, key: words.join(" "), values }] : [];
  });
}

function lineMatcher(samples: Line[][], anyOrder: boolean): (lines: Line[]) => TextDifference | undefined {
  const common = samples.reduce((kept, sample) => partition(kept, sample).shared);
  const parts = samples.map((sample) => partition(sample, common));
  const [first = [], ...others] = parts.map(({ rest }) => rest);
  const seen = new Set([first, ...others].flat().map(({ key }) => key));
  const templates = first.map((line, index) => templateOf(line, index, others));
  const fewestVarying = Math.min(...parts.map(({ rest }) => rest.length));
  const outOfOrder = (lines: Line[]): number => lines.findIndex(({ key }, index) => key !== common[index]?.key);
  const orderCounts = !anyOrder && parts.every(({ shared }) => outOfOrder(shared) < 0);

  return (lines) => {
    const { shared, rest } = partition(lines, common);
    const extra = rest.find((line) => !seen.has(line.key) && !templates.some((matches) => matches(line.words)));
    const missing = partition(common, lines).rest[0] ?? (rest.length < fewestVarying ? first[0] : undefined);
    if (extra || missing) return { now: extra?.written, before: (missing ?? first[0])?.written };
    const index = orderCounts ? outOfOrder(shared) : -1;
    return index < 0 ? undefined : { now: shared[index]?.written, before: common[index]?.written };
  };
}

/** The lines that `others` has too, counting repeats, and the rest. */
function partition(lines: Line[], others: Line[]): { shared: Line[]; rest: Line[] } {
  const left = new Map<string, number>();
  for (const { key } of others) left.set(key, (left.get(key) ?? 0) + 1);
  const [shared, rest]: [Line[], Line[]] = [[], []];
  for (const line of lines) {
    const count = left.get(line.key) ?? 0;
    left.set(line.key, count - 1);
    (count > 0 ? shared : rest).push(line);
  }
  return { shared, rest };
}

/** Matches what `line` has in common with the most similar line of each other attempt. A number stays a number. */
function templateOf({ words }: Line, index: number, others: Line[][]): (given: string[]) => boolean {
  const overlap = (other: string[]): number => sharedStart(words, other) + sharedEnd(words, other);
  const versions = others
    .filter((lines) => lines.length > 0)
    .map((lines) => {
      const all = [lines[index] ?? [], lines].flat().map((line) => line.words);
      return all.reduce((best, each) => (overlap(each) > overlap(best) ? each : best));
    });
  if (versions.every(({ length }) => length === words.length)) {
    const fits = (word: string, at: number): boolean => {
      const column = [words, ...versions].map((version) => version[at] ?? "");
      if (new Set(column).size === 1) return word === column[0];
      return NUMBER.test(word) || !column.every((each) => NUMBER.test(each));
    };
    return (given) => given.length === words.length && given.every(fits);
  }
  const start = Math.min(...versions.map((version) => sharedStart(words, version)));
  const end = Math.min(...versions.map((version) => sharedEnd(words, version)));
  return (given) => start + end > 0 && sharedStart(words, given) >= start && sharedEnd(words, given) >= end;
}

function sharedStart(one: string[], other: string[]): number {
  const index = one.findIndex((word, at) => word !== other[at]);
  return index < 0 ? one.length : index;
}

function sharedEnd(one: string[], other: string[]): number {
  return sharedStart(one.toReversed(), other.toReversed());
}

/** A duration, date or port that is the same in every attempt of the base, and another in every one of the change. */
function changedValue(now: Line[][], then: Line[][]): TextDifference | undefined {
  // One attempt cannot show what varies.
  if (then.length < 2) return undefined;
  const [ours, theirs] = [constantValues(now), constantValues(then)];
  for (const [place, { value, written }] of ours) {
    const before = theirs.get(place);
    if (before && !withinRounding(value, before.value)) return { now: written, before: before.written };
  }
  return undefined;
}

function constantValues(samples: Line[][]): Map<string, { value: string; written: string }> {
  const [first = [], ...others] = samples.map((lines) => {
    const uses = new Map<string, number>();
    const entries = lines.flatMap(({ key, values, written }) => {
      const use = uses.set(key, (uses.get(key) ?? 0) + 1).get(key);
      return values.map((value, index) => [`${use} ${index} ${key}`, { value, written }] as const);
    });
    return new Map(entries);
  });
  return new Map([...first].filter(([place, { value }]) => others.every((other) => other.get(place)?.value === value)));
}

/** A clock that read 0.01s three times may well read 0.02s next. */
function withinRounding(one: string, other: string): boolean {
  const ticks = (value: string): number => Number(value.replaceAll(/\D/g, ""));
  const shape = (value: string): string => value.replace(/\d+/, "").replaceAll(/\d/g, "0");
  const isDuration = /[a-z]\)?$/.test(one) && shape(one) === shape(other);
  return one === other || (isDuration && Math.abs(ticks(one) - ticks(other)) <= 1);
}
