import { posix } from "node:path";
import { literalPattern } from "../../manifest/quoting.js";

/** What git says changed in one file. Paths are from `{src}`; an added file has no `from`, a deleted one no `to`. */
export interface FileChange {
  from?: string;
  to?: string;
  hunks: Hunk[];
  removed: string[];
  added: string[];
}

interface Hunk {
  oldStart: number;
  oldCount: number;
  newCount: number;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const COMMENT = /^\s*(?:\/\/|#|\/\*|\*|--)/;
const BLOCK_COMMENT = /^\s*(?:\/\*(?!.*\*\/)|"""\s*$|=begin)/;
const FOCUS =
  /\b(?:it|test|describe|context|suite|specify)(?:\.\w+)*\.only\b|(?<![.\w])f(?:it|describe|context)[ (]\s*["'`]|\bonly: true|\bfocus: true|mark\.only\b/;
const SKIP = /skip|\bx(?:it|test|describe|context)\b|\btodo\b|xfail|fixme|disabled|ignore\b|pending|runIf|mark\.slow/i;
const PROSE = /\.(?:md|mdx|rst|adoc)$|(?:^|\/)(?:README|LICEN[CS]E|CHANGELOG|NOTICE|AUTHORS|CODEOWNERS)(?:\.txt)?$/i;
export const TEST_FILE = /\.(?:test|spec)\.[cm]?[jt]sx?$|(?:^|\/)test_[^/]*\.py$|_(?:test\.(?:py|go|rb)|spec\.rb)$/;
const TEST_CONFIG =
  /(?:^|\/)(?:\.mocharc\.\w+|(?:jest|vitest|vite|playwright)\.config\.\w+|pytest\.ini|tox\.ini|conftest\.py|\.rspec)$|(?:^|\/)\.testenv\//;
const TEST_SETTING = /"test[\w:-]*":|test(?:Match|Regex|Path|paths)|addopts|python_(?:files|functions|classes)/;

/** The difference between a baseline's commit and the change. */
export class Diff {
  private readonly byOldPath: Map<string | undefined, FileChange>;
  private readonly code: FileChange[];
  private readonly balances = new Map<string, number>();
  private lost: { words: Set<string>; removed: string; added: string } | undefined;
  /** The file in which the change adds a `.only` or the like. */
  readonly focusedFile: string | undefined;
  /** Whether it edits what a program or a server could be built from: more than prose and files of tests. */
  readonly touchesSource: boolean;
  /** Whether it adds or removes more than comments in a file of tests. */
  readonly editsTests: boolean;

  constructor(readonly files: FileChange[]) {
    this.byOldPath = new Map(files.map((file) => [file.from, file]));
    this.code = files.filter(({ from, to }) => !isProse(to ?? from ?? ""));
    const focused = (lines: string[]): number => live(lines).filter((line) => FOCUS.test(line)).length;
    this.focusedFile = this.code.find(({ added, removed }) => focused(added) > focused(removed))?.to;
    this.touchesSource = this.code.some(({ from, to }) => [from, to].some((path) => path && !TEST_FILE.test(path)));
    this.editsTests = this.code.some(
      ({ to = "", added, removed }) => TEST_FILE.test(to) && live([...added, ...removed]).some((line) => line.trim()),
    );
  }

  /** Parses `git diff --unified=0`. `path` turns a path from the repository's root into one from `{src}`. */
  static parse(patch: string, path: (fromRoot: string) => string = (same) => same): Diff {
    const sections = patch.split(/^(?=diff --git )/m).filter(Boolean);
    return new Diff(sections.map((section) => parseFile(section, path)));
  }

  get touchesCode(): boolean {
    return this.code.length > 0;
  }

  get addsSkip(): boolean {
    return this.code.some(({ added }) => added.some((line) => SKIP.test(line)));
  }

  /** Whether the change touches what decides which tests a runner finds. */
  get mayHideTests(): boolean {
    const matters = ({ from, to = "", added }: FileChange): boolean =>
      TEST_CONFIG.test(to) ||
      added.some((line) => TEST_SETTING.test(line)) ||
      (to !== "" && from !== undefined && from !== to && /test|spec/i.test(from));
    return this.focusedFile !== undefined || this.code.some(matters);
  }

  /** Where a line of the baseline is now. Undefined when the change rewrote or deleted it. */
  moved(file: string, line: number): string | undefined {
    const change = this.byOldPath.get(file);
    if (!change) return `${file}:${line}`;
    let shift = 0;
    for (const { oldStart, oldCount, newCount } of change.hunks) {
      // An insertion comes after its `oldStart`.
      if (line < oldStart + (oldCount === 0 ? 1 : 0)) break;
      if (line < oldStart + oldCount) return undefined;
      shift += newCount - oldCount;
    }
    return change.to && `${change.to}:${line + shift}`;
  }

  /** The text, with the old paths of moved files replaced by the new ones. */
  withNewPaths(text: string): string {
    return this.files.reduce((now, { from, to }) => (from && to && from !== to ? now.replaceAll(from, to) : now), text);
  }

  /** The text, with the names of renamed files replaced where they name a module, as in `shop.Cart`. */
  withNewModules(text: string): string {
    return this.files.reduce((now, { from = "", to = "" }) => {
      const [was, is] = [posix.parse(from).name, posix.parse(to).name];
      if (!was || !is || was === is) return now;
      return now.replace(new RegExp(`\\b${literalPattern(was)}(?=\\.\\w)`, "g"), () => is);
    }, text);
  }

  /** Whether the change deletes this file, or deletes or comments out something in it. */
  deletesFrom(file: string): boolean {
    const change = this.byOldPath.get(file);
    if (!change) return false;
    return !change.to || lostWords([change]).size > 0 || change.added.some((line) => BLOCK_COMMENT.test(line));
  }

  /** Whether the text stands in more of the lines that the change removes than of those that it adds. */
  deletesText(text: string): boolean {
    return this.balanceOf(text) < 0;
  }

  /** Whether the change writes this as a new title: in quotes, or as the name of a function or an action. */
  addsText(text: string): boolean {
    if (this.balanceOf(text) <= 0) return false;
    return new RegExp(`(?:["'\`]|def |name: )${literalPattern(text)}(?![\\w ])`).test(this.deletions().added);
  }

  deletesWord(word: string): boolean {
    return this.deletions().words.has(word);
  }

  private balanceOf(text: string): number {
    const { removed, added } = this.deletions();
    const balance =
      this.balances.get(text) ?? (text === "" ? 0 : added.split(text).length - removed.split(text).length);
    this.balances.set(text, balance);
    return balance;
  }

  private deletions(): NonNullable<Diff["lost"]> {
    this.lost ??= {
      words: lostWords(this.code),
      removed: this.code.flatMap(({ removed }) => live(removed)).join("\n"),
      added: this.code.flatMap(({ added }) => live(added)).join("\n"),
    };
    return this.lost;
  }
}

/** Documentation, which no test is taken to depend on. */
export function isProse(path: string): boolean {
  return PROSE.test(path);
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function live(lines: string[]): string[] {
  return lines.filter((line) => !COMMENT.test(line));
}

/** The words that are removed more often than added. A deleted file loses the words of its path too. */
function lostWords(changes: FileChange[]): Set<string> {
  const counts = new Map<string, number>();
  const count = (lines: string[], by: number): void => {
    for (const word of wordsOf(lines.join("\n"))) counts.set(word, (counts.get(word) ?? 0) + by);
  };
  for (const { from = "", to, removed, added } of changes) {
    count([...live(removed), to ? "" : from], 1);
    count(live(added), -1);
  }
  return new Set([...counts].filter(([, lost]) => lost > 0).map(([word]) => word));
}

function parseFile(section: string, path: (fromRoot: string) => string): FileChange {
  const start = section.search(/^@@ /m);
  const header = start < 0 ? section : section.slice(0, start);
  const lines = start < 0 ? [] : section.slice(start).split("\n");
  const unmoved = /^diff --git "?a\/(.+?)"? "?b\/\1"?$/m.exec(header)?.[1] ?? "";
  const side = (name: string): string =>
    path(new RegExp(`^rename ${name} "?(.+?)"?$`, "m").exec(header)?.[1] ?? unmoved);
  const starting = (sign: string): string[] => lines.filter((line) => line[0] === sign).map((line) => line.slice(1));
  return {
    from: /^new file /m.test(header) ? undefined : side("from"),
    to: /^deleted file /m.test(header) ? undefined : side("to"),
    hunks: lines.flatMap((line) => {
      const [, oldStart, oldCount = 1, newCount = 1] = HUNK.exec(line) ?? [];
      return oldStart ? [{ oldStart: Number(oldStart), oldCount: Number(oldCount), newCount: Number(newCount) }] : [];
    }),
    removed: starting("-"),
    added: starting("+"),
  };
}
