import { git } from "./git.js";
import type { Repository } from "./git-history.js";

/** A patch with no context from `from` to `to`, or to the working tree. `prefix` leads from the root to `cwd`. */
export async function patchBetween(
  { cwd }: Repository,
  from: string,
  to: string | undefined,
): Promise<{ patch: string; prefix: string } | undefined> {
  // Each flag overrides a setting that would change the format.
  const format = "--unified=0 --inter-hunk-context=0 --no-color --no-ext-diff --no-textconv --no-relative";
  const paths = "--find-renames --submodule=short --src-prefix=a/ --dst-prefix=b/";
  const args = [...`${format} ${paths}`.split(" "), "--end-of-options", from, ...(to ? [to] : []), "--"];
  const [patch, prefix] = await Promise.all([
    git(cwd, ["--no-optional-locks", "-c", "core.quotePath=false", "diff", ...args]),
    git(cwd, ["rev-parse", "--show-prefix"]),
  ]);
  return patch === undefined ? undefined : { patch, prefix: prefix ?? "" };
}

/** What git does not track, by default ignored or not. A folder that holds no tracked file is one entry, even when empty. */
export async function untrackedPaths(root: string, { ignored = true } = {}): Promise<string[]> {
  const args = [
    "ls-files",
    "-z",
    "--others",
    "--directory",
    ...(ignored ? [] : ["--exclude-standard", "--no-empty-directory"]),
  ];
  return paths(await git(root, args)).map((path) => path.replace(/\/$/, ""));
}

/** The tracked files that differ from `commit`, deleted ones included. */
export async function changedPaths(root: string, commit: string): Promise<string[]> {
  return paths(await git(root, ["--no-optional-locks", "diff", "-z", "--name-only", "--no-renames", commit, "--"]));
}

function paths(listed: string | undefined): string[] {
  return listed?.split("\0").filter(Boolean) ?? [];
}
