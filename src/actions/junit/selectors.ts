import { literalPattern } from "../../manifest/quoting.js";

/** What a `rerun` command is told of the cases to run. */
export interface Selectors {
  /** One for each case: pytest's node id, or else the case's name. */
  words: string[];
  /** One regular expression, for runners that choose by title. */
  pattern: string;
  /** Empty unless every name starts with its file. */
  files: string[];
}

/** Gives pytest's `tests/test_cart.py::TestTotals` for `tests.test_cart.TestTotals`. */
export type NodeIds = (dotted: string) => string | undefined;

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** What we add to a namesake, and the runner knows nothing of. */
const SUFFIX = /(?<=.)( \[[^[\]]*\])?( \(\d+\))?$/s;
/** Runners join titles with a space or with ` > `, and some reports drop a title's line breaks. */
const BETWEEN = String.raw`\s*(?:>\s*)?`;

export function selectorsOf(names: string[], nodeIds: NodeIds): Selectors {
  const cases = names.map((name) => {
    const [first = "", ...rest] = name.split(" > ");
    const file = rest.length > 0 && SCRIPT.test(first) ? first : undefined;
    const node = nodeIds(first);
    const word = node === undefined ? name : [node, rest.join(" > ")].filter(Boolean).join("::");
    // mocha's report has this in place of a suite, for a test outside any.
    return { word, file, titles: file || first === "Mocha Tests" ? rest : [first, ...rest] };
  });
  const files = cases.flatMap(({ file }) => file ?? []);
  return {
    words: cases.map(({ word }) => word),
    pattern: String.raw`^\s*(?:${[...new Set(cases.map(({ titles }) => patternOf(titles)))].join("|")})\s*$`,
    files: files.length === cases.length ? [...new Set(files)] : [],
  };
}

/** The outer titles are optional, since node:test 20 matches a test's own title alone. */
function patternOf(titles: string[]): string {
  const own = titles.at(-1) ?? "";
  const [added = "", label, number] = SUFFIX.exec(own) ?? [];
  const suffixes = [label, number].map((suffix) => (suffix ? `(?:${literal(suffix)})?` : ""));
  const outer = titles.slice(0, -1).reduce((pattern, title) => `(?:${pattern}${literal(title)}${BETWEEN})?`, "");
  return `${outer}${literal(own.slice(0, own.length - added.length))}${suffixes.join("")}`;
}

function literal(title: string): string {
  // node:test escapes a quotation mark twice.
  return literalPattern(title).replaceAll("&quot;", '(?:"|&quot;)').replace(/\s+/g, String.raw`\s+`);
}
