type Rule = readonly [pattern: RegExp, replacement: string, mayBeData?: true];

export const TIMESTAMP =
  /\b\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[.,_]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?/g;
export const EPOCH_TIME = /\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b/g;

/** What usually differs between two runs. Stored signatures depend on this list, so it must not change. */
const RULES: Rule[] = [
  [/^.*(?:--:--:--|% Total +% Received).*$/gm, ""],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, "<id>"],
  [TIMESTAMP, "<time>", true],
  [/\b\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?\b/g, "<time>"],
  [
    /\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d\d?[ /])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ /]+\d+\b/g,
    "<time>",
  ],
  [EPOCH_TIME, "<time>", true],
  // Removed whole, since runners print a duration only beside the tests that were slow.
  [/\(?\b(?:\d+[hm] ?){0,2}\d+(?:\.\d+)? ?(?:[nµum]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?)\b\)?/g, "", true],
  [/\b((?:duration|elapsed|took|time|seed|pid)(?:_?ms)?"?[ :=]{1,4})\d[\d.:]*/gi, "$1"],
  [/\(node:\d+\)/g, "(node)"],
  [/\b(?:10\.\d{1,3}|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}\b/g, "<address>"],
  [/(localhost|127\.0\.0\.1|0\.0\.0\.0|::1\]?|<address>|\bport)(?:"?[:=] ?| )\d{2,5}\b/gi, "$1", true],
  [/\b(?:0x[0-9a-f]{6,}|(?=\d*[a-f])[0-9a-f]{7,}|\d{12,})\b/gi, "<id>"],
  [/[ \t]{2,}|\t/g, " "],
  [/ $/gm, ""],
];

/** Masks times, durations, ids and ports. `values` receives those that could also be what a test is about. */
export function maskNoise(text: string, values?: string[]): string {
  return RULES.reduce((masked, [pattern, replacement, mayBeData]) => {
    if (mayBeData) values?.push(...(masked.match(pattern) ?? []));
    return masked.replace(pattern, replacement);
  }, text);
}
