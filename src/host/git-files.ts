import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Repo } from "../isolation/binds/contents.js";
import { KEEPERS } from "../isolation/binds/file-types.js";
import { within } from "../isolation/paths.js";
import { git } from "./git.js";
import { rootOf } from "./git-history.js";

/** Past this, asking about each costs more than one more look at everything. */
const MOST_PATHSPECS = 200;

/** The repository around `folder`. It answers only for `paths` and what lies below them. */
export async function readRepo(folder: string, paths: string[]): Promise<Repo> {
  const root = paths.length > 0 ? await rootOf({ cwd: folder }) : undefined;
  if (!root) return noRepo(folder);
  const withFolders = (list: string[]): Set<string> => {
    const all = new Set<string>();
    for (const file of list)
      for (let path = file; path.length >= root.length && !all.has(path); path = dirname(path)) all.add(path);
    return all;
  };
  const isKeeper = (path: string): boolean => {
    const start = path.lastIndexOf("/") + 1;
    return path[start] === "." && KEEPERS.test(path.slice(start));
  };
  const untracked = untrackedIn(root, paths);
  const files = await trackedFiles(root, paths);
  if (!files) return noRepo(folder);
  const keepers = files.filter(isKeeper);
  const others = new SortedFiles(files.filter((path) => !isKeeper(path)));
  const isTracked = (path: string): boolean => others.hasAt(path);
  const kept = [...withFolders(keepers.map(dirname))];
  const { tops, unadded, submodules } = await untracked;
  const added = withFolders(unadded.filter((path) => !isKeeper(path)));
  const mixed = tops && withFolders([...tops, ...keepers, ...submodules]);
  return {
    root,
    filesAt: (path) => others.at(path).concat(keepers.filter((it) => within(it, path))),
    status(path) {
      if (!within(path, root)) return "unversioned";
      return isTracked(path) ? "tracked" : added.has(path) ? "new" : "ignored";
    },
    isAllTracked: (path) =>
      within(path, root) && isTracked(path) && mixed?.has(path) === false && !submodules.some((it) => within(path, it)),
    keptFolders: (top) => kept.filter((path) => path !== top && within(path, top)),
  };
}

/** Finds the files at or below a path. A set of all their folders would take far longer to make. */
class SortedFiles {
  private readonly sorted: string[];

  constructor(files: string[]) {
    this.sorted = files.toSorted();
  }

  hasAt(path: string): boolean {
    const [from, to] = this.rangeAt(path);
    return to > from;
  }

  at(path: string): string[] {
    return this.sorted.slice(...this.rangeAt(path));
  }

  private rangeAt(path: string): [from: number, to: number] {
    const own = this.firstFrom(path);
    if (this.sorted[own] === path) return [own, own + 1];
    const folder = path === "/" ? "" : path;
    // "0" is the character after "/".
    return [this.firstFrom(`${folder}/`), this.firstFrom(`${folder}0`)];
  }

  private firstFrom(text: string): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle] as string) < text) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function noRepo(folder: string): Repo {
  return {
    root: folder,
    filesAt: () => [],
    status: () => "unversioned",
    isAllTracked: () => false,
    keptFolders: () => [],
  };
}

/** `tops` are the outermost untracked paths, ignored or not. Git lists none inside a submodule. */
async function untrackedIn(
  root: string,
  paths: string[],
): Promise<{ tops: string[] | undefined; unadded: string[]; submodules: string[] }> {
  const modules = ["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"];
  const [tops, listed = ""] = await Promise.all([
    listFiles(root, ["--others", "--directory"], paths),
    existsSync(`${root}/.gitmodules`) ? git(root, modules) : "",
  ]);
  const asked = tops && tops.length <= MOST_PATHSPECS ? tops : paths;
  return {
    tops,
    unadded: (await listFiles(root, ["--others", "--exclude-standard"], asked)) ?? [],
    submodules: listed.split("\0").flatMap((entry) =>
      entry
        .split("\n")
        .slice(1)
        .map((path) => resolve(root, path)),
    ),
  };
}

/** The tracked files at or below the paths, absolute. Undefined when `root` is no repository. */
export function trackedFiles(root: string, paths: string[]): Promise<string[] | undefined> {
  return listFiles(root, ["--recurse-submodules"], paths);
}

async function listFiles(root: string, flags: string[], paths: string[]): Promise<string[] | undefined> {
  const inside = paths.filter((path) => within(path, root));
  if (inside.length === 0) return [];
  const listed = await git(root, ["--literal-pathspecs", "ls-files", "-z", ...flags, "--", ...inside]);
  // `resolve` is too slow for every file of a large repository.
  const names = listed?.split("\0").slice(0, -1);
  return names?.map((name) => (name.endsWith("/") || root === "/" ? resolve(root, name) : `${root}/${name}`));
}
