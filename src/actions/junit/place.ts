import { hostname } from "node:os";
import { basename, isAbsolute, relative, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { readSmallFile } from "../../host/files.js";
import type { RunPaths } from "../../ownership/record.js";

export interface Source {
  file: string;
  line?: number;
}

/** `file:12`, as most stack traces have it, .NET's `file:line 12`, or Python's `File "file", line 12`. */
const FRAME =
  /File "([^"\n]+)", line (\d+)|(?<![^\s(["'])(?:file:\/\/)?([^\s()[\]"':]+\.[A-Za-z]\w{0,5}):(?:line )?(\d+)/g;
const FOREIGN = /node_modules\/|site-packages\/|dist-packages\/|\/usr\/(local\/)?lib\/|^(Assert\w*|Method)\.java$/;
/** Languages whose reports name a file without its folder, or a class in place of a file. */
const EXTENSIONS = ["py", "java", "kt", "scala", "groovy", "go", "cs"];
const NOT_SOURCE = ["**/{node_modules,site-packages,vendor,target}/**"];
const LARGEST_SOURCE = 4 * 1024 * 1024;

/** Finds the places that a report names in the repository. */
export class Sources {
  readonly hostname = hostname();
  private readonly lines = new Map<string, string[]>();
  private readonly found = new Map<string, string | undefined>();
  private readonly declared = new Map<string, string | undefined>();
  private byBasename: Map<string, string[]> | undefined;

  /** `folders` are where the commands ran. */
  constructor(
    private readonly place: RunPaths,
    private readonly folders: string[],
  ) {}

  /** The frames of a stack trace that are in the project's own code. */
  framesIn(trace: string): Source[] {
    return [...trace.matchAll(FRAME)]
      .map(([, python, pythonLine, file, line]) => ({ file: python ?? file ?? "", line: Number(pythonLine ?? line) }))
      .filter(({ file }) => !FOREIGN.test(file))
      .map(({ file, line }) => ({ file: this.find(file) ?? this.endingIn(file) ?? file, line }));
  }

  /** The file that a path or a dotted name stands for, such as `tests.test_cart.TestTotals` or `shop.CartTest`. */
  declaring(written: string): string | undefined {
    if (!this.declared.has(written)) this.declared.set(written, this.find(written) ?? this.module(written)?.file);
    return this.declared.get(written);
  }

  /** The file of a dotted name, and the classes inside it. */
  module(dotted: string): { file: string; classes: string[] } | undefined {
    // A single word is as likely the title of a `describe`.
    if (!/^[\p{L}\p{N}_$-]+(\.[\p{L}\p{N}_$-]+)+$|^test_\w+$|^\w+_test$/u.test(dotted)) return undefined;
    const parts = dotted.replace(/\$.*/, "").split(".");
    for (const look of [(path: string) => this.find(path), (path: string) => this.endingIn(path)]) {
      for (let length = parts.length; length > 0; length--) {
        const stem = parts.slice(0, length).join("/");
        const file = EXTENSIONS.reduce<string | undefined>((hit, end) => hit ?? look(`${stem}.${end}`), undefined);
        if (file) return { file, classes: parts.slice(length) };
      }
    }
    return undefined;
  }

  /** The path from `{src}` of a file that exists there. A container's path is matched by its end. */
  find(written: string): string | undefined {
    if (!this.found.has(written)) this.found.set(written, this.search(written));
    return this.found.get(written);
  }

  private search(written: string): string | undefined {
    const { src, workdir } = this.place;
    const parts = written.replaceAll("%20", " ").split("/");
    const ends = isAbsolute(written) ? parts.slice(1).map((_, index) => parts.slice(index + 1).join("/")) : [];
    for (const end of [parts.join("/"), ...ends]) {
      for (const folder of [...this.folders, workdir]) {
        const path = resolve(folder, end);
        const inside = [workdir, src].map((root) => relative(root, path)).find((from) => !from.startsWith("../"));
        if (inside && this.linesOf(inside).length > 0) return inside;
      }
    }
    return undefined;
  }

  /** A place by the code that stands there, so that lines added above it do not move it. */
  describe({ file, line = 0 }: Source): string {
    const lines = isAbsolute(file) ? [] : this.linesOf(file);
    const code = lines[line - 1]?.trim();
    if (!code) return `${isAbsolute(file) ? file.split("/").at(-1) : file}:${line}`;
    // The same check is often made twice, before and after a change.
    const twins = lines.slice(0, line - 1).filter((other) => other.trim() === code).length;
    return `${file} ${twins} ${code}`;
  }

  /** The one source file whose path ends so. */
  private endingIn(end: string): string | undefined {
    if (!EXTENSIONS.some((extension) => end.endsWith(`.${extension}`))) return undefined;
    if (!this.byBasename) {
      this.byBasename = new Map();
      const options = { cwd: this.place.workdir, ignore: NOT_SOURCE, followSymbolicLinks: false };
      for (const path of globSync(`**/*.{${EXTENSIONS}}`, options)) {
        if (!this.byBasename.has(basename(path))) this.byBasename.set(basename(path), []);
        this.byBasename.get(basename(path))?.push(path);
      }
    }
    const matches = this.byBasename.get(basename(end))?.filter((path) => `/${path}`.endsWith(`/${end}`));
    return matches?.length === 1 ? matches[0] : undefined;
  }

  private linesOf(file: string): string[] {
    const known = this.lines.get(file);
    if (known) return known;
    const read = (root: string): Buffer | undefined => readSmallFile(resolve(root, file), LARGEST_SOURCE);
    this.lines.set(file, (read(this.place.workdir) ?? read(this.place.src))?.toString().split("\n") ?? []);
    return this.lines.get(file) ?? [];
  }
}
