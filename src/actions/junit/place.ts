import { isAbsolute, relative, resolve } from "node:path";
import { readSmallFile } from "../../host/files.js";
import type { RunPaths } from "../../ownership/record.js";

export interface Source {
  file: string;
  line?: number;
}

/** `file:12`, as most stack traces have it, or Python's `File "file", line 12`. */
const FRAME = /File "([^"\n]+)", line (\d+)|(?<![^\s(["'])(?:file:\/\/)?([^\s()[\]"':]+\.[A-Za-z]\w{0,5}):(\d+)/g;
const FOREIGN = /node_modules\/|site-packages\/|dist-packages\/|\/usr\/(local\/)?lib\/|^(Assert\w*|Method)\.java$/;
const LARGEST_SOURCE = 4 * 1024 * 1024;

/** Finds the places that a report names in the repository. */
export class Sources {
  private readonly lines = new Map<string, string[]>();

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
      .map(({ file, line }) => ({ file: this.find(file) ?? file, line }));
  }

  /** The path from `{src}` of a file that exists there. A container's path is matched by its end. */
  find(written: string): string | undefined {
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

  private linesOf(file: string): string[] {
    const known = this.lines.get(file);
    if (known) return known;
    const read = (root: string): Buffer | undefined => readSmallFile(resolve(root, file), LARGEST_SOURCE);
    this.lines.set(file, (read(this.place.workdir) ?? read(this.place.src))?.toString().split("\n") ?? []);
    return this.lines.get(file) ?? [];
  }
}
