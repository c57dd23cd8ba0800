import { stat } from "node:fs/promises";
import { basename, isAbsolute, join, normalize, resolve } from "node:path";
import { compareText } from "./text-order.js";

export interface FoundFile {
  path: string;
  /** The path from the working folder or, for an absolute glob, from the root. It never leads upward. */
  name: string;
}

/**
 * The regular files that the globs match, by name. A folder stands for all that is in it, and `!GLOB` takes files out of
 * what the globs before it match. Links are followed only with `followSymbolicLinks`.
 */
export async function filesMatching(
  cwd: string,
  globs: readonly string[],
  { followSymbolicLinks = false } = {},
): Promise<FoundFile[]> {
  const [{ default: picomatch }, { glob: search }] = await Promise.all([import("picomatch"), import("tinyglobby")]);
  const found = new Map<string, FoundFile>();
  for (const [written, isExcluded] of await searchesOf(cwd, globs)) {
    const { base, glob } = picomatch.scan(written, { unescape: true });
    const root = resolve(cwd, base);
    const add = (inner: string): void => {
      if (isExcluded(join(root, inner))) return;
      const name = normalize(join(isAbsolute(base) ? `.${base}` : base, inner)).replace(/^(\.\.\/)+/, "");
      found.set(join(root, inner), { path: join(root, inner), name });
    };
    if (glob === "" && (await stat(root).catch(() => undefined))?.isFile()) add("");
    // picomatch decides, as it does for files in a container. tinyglobby alone would not find a/b.xml by `**.xml`.
    const matches = picomatch(glob || "**", { dot: true });
    const deep = glob === "" || glob.includes("**") ? undefined : glob.split("/").length - 1;
    for (const inner of await search("**", { ...SEARCH, followSymbolicLinks, cwd: root, deep }))
      if (matches(inner)) add(inner);
  }
  return [...found.values()].sort((a, b) => compareText(a.name, b.name));
}

export function isExclusion(glob: string): boolean {
  return /^!(?!\()/.test(glob);
}

/** Each glob to search by, with the test of an absolute path for the exclusions that follow it. */
export async function searchesOf(
  cwd: string,
  globs: readonly string[],
): Promise<[string, (path: string) => boolean][]> {
  const { default: picomatch } = await import("picomatch");
  const testOf = (written: string): ((path: string) => boolean) => {
    const { base, glob } = picomatch.scan(written.slice(1).replace(/(?<=.)\/+$/, ""), { unescape: true });
    const root = resolve(cwd, base).replace(/\/$/, "");
    // `!*.key` means any key, as it does to Git.
    const anywhere = glob !== "" && !written.includes("/");
    const pattern = anywhere ? `**/${glob}` : glob || "**";
    const matches = picomatch([pattern, `${pattern}/**`], { dot: true });
    return (path) => {
      if (!path.startsWith(`${root}/`)) return anywhere ? matches(basename(path)) : glob === "" && path === root;
      return matches(path.slice(root.length + 1));
    };
  };
  const tests = globs.map((glob) => (isExclusion(glob) ? testOf(glob) : undefined));
  return globs.flatMap((glob, at) =>
    tests[at] ? [] : [[glob, (path: string) => tests.some((test, index) => index > at && test?.(path))]],
  );
}

/** Entered only when a glob starts inside them. */
export const PASSED_OVER = new Set(["node_modules", ".git", ".testenv"]);

const SEARCH = {
  dot: true,
  expandDirectories: false,
  // What is in them, so that a file of such a name is still found.
  ignore: [...PASSED_OVER].flatMap((name) => [`**/${name}/*`, `**/${name}/*/**`]),
};
