import { stat } from "node:fs/promises";
import { isAbsolute, join, normalize, resolve } from "node:path";

export interface FoundFile {
  path: string;
  /** The path from the working folder or, for an absolute glob, from the root. It never leads upward. */
  name: string;
}

/** The regular files that the globs match, by name. A folder stands for all that is in it. Links are not followed. */
export async function filesMatching(cwd: string, globs: readonly string[]): Promise<FoundFile[]> {
  const [{ default: picomatch }, { glob: search }] = await Promise.all([import("picomatch"), import("tinyglobby")]);
  const found = new Map<string, FoundFile>();
  for (const written of globs) {
    const { base, glob } = picomatch.scan(written, { unescape: true });
    const root = resolve(cwd, base);
    const add = (inner: string): void => {
      const name = normalize(join(isAbsolute(base) ? `.${base}` : base, inner)).replace(/^(\.\.\/)+/, "");
      found.set(join(root, inner), { path: join(root, inner), name });
    };
    if (glob === "" && (await stat(root).catch(() => undefined))?.isFile()) add("");
    // picomatch decides, as it does for files in a container. tinyglobby alone would not find a/b.xml by `**.xml`.
    const matches = picomatch(glob || "**", { dot: true });
    const deep = glob === "" || glob.includes("**") ? undefined : glob.split("/").length - 1;
    for (const inner of await search("**", { ...SEARCH, cwd: root, deep })) if (matches(inner)) add(inner);
  }
  return [...found.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Entered only when a glob starts inside them. */
export const PASSED_OVER = new Set(["node_modules", ".git", ".testenv"]);

const SEARCH = {
  dot: true,
  expandDirectories: false,
  followSymbolicLinks: false,
  // What is in them, so that a file of such a name is still found.
  ignore: [...PASSED_OVER].flatMap((name) => [`**/${name}/*`, `**/${name}/*/**`]),
};
