import { readdirSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import picomatch from "picomatch";
import { messageOf } from "../errors.js";
import { FileError, readText } from "./text-file.js";

/**
 * Where a manifest's other files come from: the disk, a kept stack's copy, or a commit. Paths start at `{src}`.
 * Both functions throw a `FileError`.
 */
export interface Files {
  read(path: string): string;
  matching(glob: string, except: string[]): string[];
}

const NEVER_INCLUDED = /(^|\/)(node_modules|\.git|\.testenv\/runs)(\/|$)/;

export function filesOnDisk(src: string): Files {
  // Loading is synchronous, and tinyglobby would cost every command its start-up time.
  const below = (path: string, depth: number): string[] => {
    const stats = statSync(resolve(src, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [path] : [];
    if (depth === 0 || NEVER_INCLUDED.test(path)) return [];
    return readdirSync(resolve(src, path), { withFileTypes: true }).flatMap((entry) => {
      const inner = posix.join(path, entry.name);
      return entry.isDirectory() ? below(inner, depth - 1) : [inner];
    });
  };
  return {
    read: (path) => readText(resolve(src, path)),
    matching(written, except) {
      const { base, glob } = picomatch.scan(written, { unescape: true });
      const depth = glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").filter(Boolean).length;
      try {
        return matchingAmong(below(base, depth), written, except);
      } catch (error) {
        throw new FileError("unreadable", messageOf(error));
      }
    },
  };
}

export function filesAmong(paths: readonly string[], textOf: (path: string) => string): Files {
  const known = new Set(paths);
  return {
    read(path) {
      if (!known.has(path)) throw new FileError("missing", "there is no such file");
      return textOf(path);
    },
    matching: (glob, except) => matchingAmong(paths, glob, except),
  };
}

function matchingAmong(paths: readonly string[], glob: string, except: string[]): string[] {
  const matches = picomatch(glob, { ignore: except.flatMap((one) => [one, posix.join(one, "**")]) });
  return paths.filter((path) => !NEVER_INCLUDED.test(path) && matches(path));
}
