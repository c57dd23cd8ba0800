import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { RunInfo } from "../../../context.js";
import { git } from "../../../host/git.js";
import { rootOf } from "../../../host/git-history.js";
import { realPath } from "../../../host/paths.js";
import { within } from "../../../isolation/paths.js";

export interface Checkouts {
  /** The top of the repository that holds the folder; the folder itself, with no git. */
  root: string;
  /** The tops of its worktrees and clones, its own included. */
  all: string[];
}

const asked = new WeakMap<RunInfo, Map<string, Promise<Checkouts>>>();

/** The checkouts of the user's repository. Git lists worktrees; clones are looked for around `candidates`. */
export function findCheckouts(context: RunInfo, candidates: string[]): Promise<Checkouts> {
  const answers = asked.get(context) ?? new Map<string, Promise<Checkouts>>();
  const folders = [...new Set(candidates)].sort();
  const key = folders.join("\0");
  const answer = answers.get(key) ?? askGit(context.place.origin ?? context.place.src, folders);
  asked.set(context, answers.set(key, answer));
  return answer;
}

async function askGit(folder: string, candidates: string[]): Promise<Checkouts> {
  const [root, listed = "", remotes] = await Promise.all([
    rootOf({ cwd: folder }),
    git(folder, ["worktree", "list", "--porcelain"]),
    remotesOf(folder),
  ]);
  if (root === undefined) return { root: realPath(folder), all: [realPath(folder)] };
  const worktrees = [root, ...[...listed.matchAll(/^worktree (.+)$/gm)].map(([, path = ""]) => realPath(path))];
  const ours = new Set([...worktrees, ...remotes]);
  const cloneAround = async (candidate: string): Promise<string[]> => {
    const top = await rootOf({ cwd: candidate });
    return top !== undefined && [top, ...(await remotesOf(top))].some((name) => ours.has(name)) ? [top] : [];
  };
  const clones = await Promise.all(candidates.filter((path) => existsSync(path)).map(cloneAround));
  return { root, all: [...new Set([...worktrees, ...clones.flat()])] };
}

/** The same path in each checkout. One outside the repository is the same for all. */
export function inEachCheckout(path: string, { root, all }: Checkouts): string[] {
  return within(path, root) ? all.map((top) => join(top, relative(root, path))) : [path];
}

/** One spelling for each remote: `git@host:acme/shop.git` and `https://user@host/acme/shop` are `host/acme/shop`. */
async function remotesOf(folder: string): Promise<string[]> {
  const listed = (await git(folder, ["config", "--local", "--get-regexp", String.raw`^remote\..*\.url$`])) ?? "";
  return [...listed.matchAll(/^\S+ (.+)$/gm)].map(([, url = ""]) => {
    const address = url.replace(/^\w+:\/\//, "").replace(/\/\.git\/?$/, "");
    if (address.startsWith("/")) return realPath(address);
    return address
      .replace(/^[^/]*@|(\.git)?\/?$/g, "")
      .replace(/:(\d+\/)?/, "/")
      .toLowerCase();
  });
}
