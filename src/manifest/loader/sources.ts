import { LineCounter } from "yaml";
import type { Position } from "../loaded.js";
import { Findings } from "./findings.js";
import { Budget, childrenOf, type Tree, Unreadable } from "./tree.js";
import { readYaml } from "./yaml.js";

/** One file of a manifest. All of them share one range of offsets, so an offset alone tells the file and the line. */
export interface Source {
  file: string;
  /** Without a byte-order mark, and with plain line ends. */
  text: string;
  start: number;
  /** A `LineCounter`. The package's types must not name `yaml`, which is not installed with it. */
  lines: { lineStarts: number[]; linePos(offset: number): { line: number; col: number } };
}

/** Parses the files of one manifest, each once, within limits that hold for all of them together. */
export class SourceSet {
  readonly budget = new Budget();
  private readonly sources: Source[] = [];
  private readonly byPath = new Map<string, Source>();
  private readonly trees = new Map<Source, Tree | undefined>();

  constructor(readonly findings: Findings) {}

  get texts(): Map<string, string> {
    return new Map(this.sources.map(({ file, text }) => [file, text]));
  }

  add(file: string, saved: string): Source {
    const text = saved.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    const last = this.sources.at(-1);
    const lines = new LineCounter();
    lines.addNewLine(0);
    for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) lines.addNewLine(end + 1);
    const source = { file, text, lines, start: last ? last.start + last.text.length + 1 : 0 };
    this.sources.push(source);
    this.byPath.set(file, source);
    return source;
  }

  get(file: string): Source | undefined {
    return this.byPath.get(file);
  }

  /** The file as YAML, which JSON is too. Undefined when its syntax is wrong. */
  parse(source: Source): Tree | undefined {
    if (this.trees.has(source)) return this.trees.get(source);
    const { text, start } = source;
    const own = new Findings();
    try {
      const tree = readYaml(text, own, this.budget);
      if (tree && start > 0) shift(tree, start);
      this.trees.set(source, tree);
      return tree;
    } catch (error) {
      throw error instanceof Unreadable ? new Unreadable(error.code, error.message, start + error.offset) : error;
    } finally {
      for (const { code, at, message, offset = 0 } of own.errors)
        this.findings.error(code, at, message, start + offset);
    }
  }

  /** Undefined for a manifest that was given as an object. */
  position(offset: number): Position | undefined {
    const source = this.sources.findLast(({ start }) => start <= offset);
    if (!source) return undefined;
    const { line, col } = source.lines.linePos(offset - source.start);
    return { file: source.file, line, column: col };
  }
}

function shift(tree: Tree, by: number): void {
  if (tree.offset !== undefined) tree.offset += by;
  if (tree.keyOffset !== undefined) tree.keyOffset += by;
  for (const child of childrenOf(tree)) shift(child, by);
}
