import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { messageOf } from "../errors.js";
import { LIMITS } from "./loader/tree.js";

/** Where a manifest's other files come from: the disk, a kept stack's copy, or a commit. Paths start at `{src}`. */
export interface Files {
  /** Throws a `FileError`. */
  read(path: string): string;
  matching(glob: string, except: string[]): string[];
}

/** Its message says why a file cannot be read, without naming it. */
export class FileError extends Error {
  constructor(
    readonly code: "missing" | "unreadable" | "limit",
    message: string,
  ) {
    super(message);
  }
}

const NEVER_INCLUDED = ["**/node_modules/**", "**/.git/**", "**/.testenv/runs/**"];

export function filesOnDisk(src: string): Files {
  return {
    read: (path) => readText(resolve(src, path)),
    matching: (glob, except) =>
      globSync(glob, { cwd: src, ignore: [...NEVER_INCLUDED, ...except], expandDirectories: false }),
  };
}

export function filesAmong(paths: readonly string[], textOf: (path: string) => string): Files {
  const known = new Set(paths);
  return {
    read(path) {
      if (!known.has(path)) throw new FileError("missing", "there is no such file");
      return textOf(path);
    },
    matching(glob, except) {
      const matches = picomatch(glob, { ignore: [...NEVER_INCLUDED, ...except] });
      return paths.filter((path) => matches(path));
    },
  };
}

export function readText(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new FileError("missing", "there is no such file");
    if (!stats.isFile()) throw new FileError("unreadable", "it is not a regular file");
    if (stats.size > LIMITS.bytes)
      throw new FileError("limit", `it is over the limit of ${LIMITS.bytes / 2 ** 20} MiB`);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof FileError) throw error;
    const why = error instanceof TypeError ? "it is not UTF-8 text; save it as UTF-8" : messageOf(error);
    throw new FileError("unreadable", why);
  }
}
