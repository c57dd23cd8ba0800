import { posix } from "node:path";
import { LineCounter } from "yaml";
import type { ManifestPath } from "../../errors.js";
import { FileError, type Files } from "../files.js";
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
  lines: LineCounter;
}

/** A path or a glob as the manifest has it. */
export interface Mention {
  path: string;
  at: ManifestPath;
  offset?: number;
}

/** Reads the files of one manifest, each once, within limits that hold for all of them together. */
export class SourceReader {
  readonly budget = new Budget();
  private readonly sources: Source[] = [];
  private readonly byPath = new Map<string, Source>();
  private readonly trees = new Map<Source, Tree | undefined>();

  constructor(
    private readonly files: Files,
    readonly findings: Findings,
  ) {}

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

  has(file: string): boolean {
    return this.byPath.has(file);
  }

  /** Undefined, and reported, when it cannot be read. */
  open(mention: Mention): Source | undefined {
    if (this.isAbsolute(mention)) return undefined;
    const file = posix.normalize(mention.path);
    try {
      return this.byPath.get(file) ?? this.add(file, this.files.read(file));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      const hint = error.code === "missing" ? this.hintFor(mention) : "";
      this.findings.error(error.code, mention.at, `cannot read ${file}: ${error.message}${hint}`, mention.offset);
      return undefined;
    }
  }

  /** In the order of their paths. It is an error when there is none. */
  matching(glob: Mention, except: string[]): string[] {
    if (this.isAbsolute(glob)) return [];
    try {
      const found = this.files.matching(posix.normalize(glob.path), except.map(posix.normalize)).sort();
      if (found.length === 0) throw new FileError("missing", "no file has such a path");
      return found;
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      const message = error.code === "missing" ? `matches no file${this.hintFor(glob)}` : error.message;
      this.findings.error(error.code, glob.at, message, glob.offset);
      return [];
    }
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

  /** The gate's run of the base would read the change's file through an absolute path. */
  private isAbsolute({ path, at, offset }: Mention): boolean {
    if (!/^(\/|\{\w+\}\/)/.test(path)) return false;
    const message = "must be a relative path with no placeholder; it starts at the folder that holds .testenv";
    this.findings.error("invalid_value", at, message, offset);
    return true;
  }

  private hintFor({ path, offset = 0 }: Mention): string {
    const beside = posix.join(posix.dirname(this.position(offset)?.file ?? "."), path);
    const isThere = (glob: string): boolean => {
      try {
        return this.files.matching(glob, []).length > 0;
      } catch {
        return false;
      }
    };
    const meant = [beside, posix.join(path, "*.yaml")].find(isThere);
    return `; paths start at the folder that holds .testenv${meant ? `; did you mean ${meant}?` : ""}`;
  }
}

function shift(tree: Tree, by: number): void {
  if (tree.offset !== undefined) tree.offset += by;
  if (tree.keyOffset !== undefined) tree.keyOffset += by;
  for (const child of childrenOf(tree)) shift(child, by);
}
