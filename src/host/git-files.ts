import { basename, dirname, resolve } from "node:path";
import type { Repo } from "../isolation/binds/contents.js";
import { KEEPERS } from "../isolation/binds/file-types.js";
import { within } from "../isolation/paths.js";
import { git } from "./git.js";
import { rootOf } from "./git-history.js";

/** The repository around `folder`. It answers only for `paths` and what lies below them. */
export async function readRepo(folder: string, paths: string[]): Promise<Repo> {
  const root = paths.length > 0 ? await rootOf({ cwd: folder }) : undefined;
  const [files, unadded = []] = root
    ? await Promise.all([trackedFiles(root, paths), listFiles(root, ["--others", "--exclude-standard"], paths)])
    : [];
  if (!root || !files) return noRepo(folder);
  const isKeeper = (path: string): boolean => KEEPERS.test(basename(path));
  const withFolders = (list: string[]): Set<string> => {
    const all = new Set<string>();
    for (const file of list)
      for (let path = file; within(path, root) && !all.has(path); path = dirname(path)) all.add(path);
    return all;
  };
  const tracked = withFolders(files.filter((path) => !isKeeper(path)));
  const added = withFolders(unadded.filter((path) => !isKeeper(path)));
  const kept = [...withFolders(files.filter(isKeeper).map(dirname))];
  return {
    root,
    status(path) {
      if (!within(path, root)) return "unversioned";
      return tracked.has(path) ? "tracked" : added.has(path) ? "new" : "ignored";
    },
    keptFolders: (top) => kept.filter((path) => path !== top && within(path, top)),
  };
}

export function noRepo(folder: string): Repo {
  return { root: folder, status: () => "unversioned", keptFolders: () => [] };
}

/** The tracked files at or below the paths, absolute. Undefined when `root` is no repository. */
export function trackedFiles(root: string, paths: string[]): Promise<string[] | undefined> {
  return listFiles(root, ["--recurse-submodules"], paths);
}

async function listFiles(root: string, flags: string[], paths: string[]): Promise<string[] | undefined> {
  const inside = paths.filter((path) => within(path, root));
  if (inside.length === 0) return [];
  const listed = await git(root, ["--literal-pathspecs", "ls-files", "-z", ...flags, "--", ...inside]);
  return listed?.split("\0").flatMap((file) => (file === "" ? [] : [resolve(root, file)]));
}
