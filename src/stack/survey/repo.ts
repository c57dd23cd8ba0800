import { basename, dirname, join } from "node:path";
import { git } from "../../host/git.js";
import { rootOf } from "../../host/git-history.js";
import { within } from "../../isolation/paths.js";

/** These keep an empty folder in git. What else is in that folder is data. */
const KEEPERS = /^\.(gitkeep|keep|gitignore|empty|placeholder)$/;

export interface Repo {
  root: string;
  /** Whether git tracks the file, or anything in the folder. With no git, all of `root` counts as tracked. */
  tracks(path: string): boolean;
}

/** The repository around `folder`. It answers only for `paths` and what lies below them. */
export async function readRepo(folder: string, paths: string[]): Promise<Repo> {
  const root = paths.length > 0 ? await rootOf({ cwd: folder }) : undefined;
  const files = root === undefined ? undefined : await trackedFiles(root, paths);
  if (root === undefined || files === undefined) return { root: folder, tracks: (path) => within(path, folder) };
  const tracked = new Set<string>();
  for (const file of files.filter((path) => !KEEPERS.test(basename(path)))) {
    for (let path = file; within(path, root) && !tracked.has(path); path = dirname(path)) tracked.add(path);
  }
  return { root, tracks: (path) => tracked.has(path) };
}

/** The tracked files at or below the paths, absolute. Undefined when `root` is no repository. */
export async function trackedFiles(root: string, paths: string[]): Promise<string[] | undefined> {
  const inside = paths.filter((path) => within(path, root));
  if (inside.length === 0) return [];
  const listed = await git(root, ["--literal-pathspecs", "ls-files", "-z", "--recurse-submodules", "--", ...inside]);
  return listed?.split("\0").flatMap((file) => (file === "" ? [] : [join(root, file)]));
}
