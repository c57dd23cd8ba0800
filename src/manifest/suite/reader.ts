import { posix } from "node:path";
import type { ManifestPath } from "../../errors.js";
import type { Files } from "../files.js";
import type { Findings } from "../loader/findings.js";
import type { Source, SourceSet } from "../loader/sources.js";
import { FileError } from "../text-file.js";

/** A path or a glob as the manifest has it. */
export interface Mention {
  path: string;
  at: ManifestPath;
  offset?: number;
}

/** Finds the files that a manifest names, and adds them to its sources. */
export class SourceReader {
  readonly findings: Findings;

  constructor(
    private readonly files: Files,
    readonly sources: SourceSet,
  ) {
    this.findings = sources.findings;
  }

  /** Undefined, and reported, when it cannot be read. */
  open(mention: Mention): Source | undefined {
    if (this.isAbsolute(mention)) return undefined;
    const file = posix.normalize(mention.path);
    try {
      return this.sources.get(file) ?? this.sources.add(file, this.files.read(file));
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

  /** The gate's run of the base would read the change's file through an absolute path. */
  private isAbsolute({ path, at, offset }: Mention): boolean {
    if (!/^(\/|\{\w+\}\/)/.test(path)) return false;
    const message = "must be a relative path with no placeholder; it starts at the folder that holds .testenv";
    this.findings.error("invalid_value", at, message, offset);
    return true;
  }

  private hintFor({ path, offset = 0 }: Mention): string {
    const beside = posix.join(posix.dirname(this.sources.position(offset)?.file ?? "."), path);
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
