import type { Dirent } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { isAbsolute, join, normalize, resolve } from "node:path";

export interface FoundFile {
  path: string;
  /** The path from the working folder or, for an absolute glob, from the root. It never leads upward. */
  name: string;
}

/** The regular files that the globs match, by name. A folder stands for all that is in it. Links are not followed. */
export async function filesMatching(cwd: string, globs: readonly string[]): Promise<FoundFile[]> {
  const { default: picomatch } = await import("picomatch");
  const found = new Map<string, FoundFile>();
  for (const written of globs) {
    const { base, glob } = picomatch.scan(written, { unescape: true });
    const root = resolve(cwd, base);
    const add = (inner: string): void => {
      const name = normalize(join(isAbsolute(base) ? `.${base}` : base, inner)).replace(/^(\.\.\/)+/, "");
      found.set(join(root, inner), { path: join(root, inner), name });
    };
    if (glob === "" && (await stat(root).catch(() => undefined))?.isFile()) add("");
    const matches = picomatch(glob || "**", { dot: true });
    const depth = glob === "" || glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length;
    for await (const inner of walk(root, "", depth)) if (matches(inner)) add(inner);
  }
  return [...found.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Entered only when a glob starts inside them. */
export const PASSED_OVER = new Set(["node_modules", ".git", ".testenv"]);

async function* walk(root: string, folder: string, depth: number): AsyncGenerator<string> {
  const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((): Dirent[] => []);
  for (const entry of entries) {
    const inner = join(folder, entry.name);
    if (entry.isFile()) yield inner;
    else if (entry.isDirectory() && depth > 1 && !PASSED_OVER.has(entry.name)) yield* walk(root, inner, depth - 1);
  }
}
