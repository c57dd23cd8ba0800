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
  const isTracked = holdsOneOf(files.filter((path) => !isKeeper(path)));
  const kept = [...withFolders(keepers.map(dirname))];
  const { tops, unadded, submodules } = await untracked;
  const added = withFolders(unadded.filter((path) => !isKeeper(path)));
  const mixed = tops && withFolders([...tops, ...keepers, ...submodules]);
  return {
    root,
    files,
    status(path) {
      if (!within(path, root)) return "unversioned";
      return isTracked(path) ? "tracked" : added.has(path) ? "new" : "ignored";
    },
    isAllTracked: (path) =>
      within(path, root) && isTracked(path) && mixed?.has(path) === false && !submodules.some((it) => within(path, it)),
    keptFolders: (top) => kept.filter((path) => path !== top && within(path, top)),
  };
}

/** Whether a path is one of the files, or a folder around one. A set of them all would take far longer to make. */
function holdsOneOf(files: string[]): (path: string) => boolean {
  const sorted = files.toSorted();
  const firstFrom = (text: string): string => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] as string) < text) low = middle + 1;
      else high = middle;
    }
    return sorted[low] ?? "";
  };
  return (path) => firstFrom(path) === path || within(firstFrom(path === "/" ? path : `${path}/`), path);
}

export function noRepo(folder: string): Repo {
  return { root: folder, files: [], status: () => "unversioned", isAllTracked: () => false, keptFolders: () => [] };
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
