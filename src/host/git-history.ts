import { git, runGit } from "./git.js";

/** A working copy. `env` is for the commands that may reach its remote. */
export interface Repository {
  cwd: string;
  env?: Record<string, string>;
}

const MAX_ANCESTORS = 10_000;
/** How much history a shallow checkout fetches to find a merge base or a stored ancestor. */
const FETCH_DEPTH = 100;
const DEFAULT_BRANCHES = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

/** The full id of the commit that `ref` names, when this checkout has it. */
export function resolveCommit({ cwd }: Repository, ref: string): Promise<string | undefined> {
  return git(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

/** The same, fetching it from `origin` when it is not here. */
export async function obtainCommit(repository: Repository, ref: string): Promise<string | undefined> {
  const here = (await resolveCommit(repository, ref)) ?? (await resolveCommit(repository, `origin/${ref}`));
  if (here) return here;
  // A depth would cut the history of a full clone.
  const depth = (await isShallow(repository)) ? [`--depth=${FETCH_DEPTH}`] : [];
  const fetched = await fetch(repository, depth, [ref.replace(/^origin\//, "")]);
  if (!fetched) return undefined;
  return (await resolveCommit(repository, ref)) ?? resolveCommit(repository, "FETCH_HEAD");
}

/** The default branch's last commit. */
export async function defaultBranchTip(repository: Repository): Promise<string | undefined> {
  const tips = await Promise.all(DEFAULT_BRANCHES.map((ref) => resolveCommit(repository, ref)));
  return tips.find(Boolean) ?? obtainCommit(repository, "origin/HEAD");
}

/** Where `commit` left `base`. A shallow checkout is deepened once to find out. */
export async function mergeBase(repository: Repository, base: string, commit: string): Promise<string | undefined> {
  const look = (): Promise<string | undefined> => git(repository.cwd, ["merge-base", base, commit]);
  if ((await parentsOf(repository, commit)).includes(base)) return base;
  const found = await look();
  if (found || !(await isShallow(repository))) return found;
  return (await fetch(repository, [`--deepen=${FETCH_DEPTH}`], [base, commit])) ? look() : undefined;
}

/** Read from the commit itself, so also at depth 1. */
export async function parentsOf({ cwd }: Repository, commit: string): Promise<string[]> {
  const header = (await git(cwd, ["cat-file", "commit", commit]))?.split("\n\n", 1)[0] ?? "";
  return [...header.matchAll(/^parent (\w+)$/gm)].flatMap((match) => match[1] ?? []);
}

/** The commit and the earlier states of its branch, nearest first. Commits of merged branches never were one. */
export async function ancestryOf({ cwd }: Repository, commit: string): Promise<string[]> {
  const listed = await git(cwd, ["rev-list", "--first-parent", `--max-count=${MAX_ANCESTORS}`, commit, "--"]);
  return listed?.split("\n") ?? [commit];
}

/** `path` is from the repository's root. */
export function fileAt({ cwd }: Repository, commit: string, path: string): Promise<string | undefined> {
  return git(cwd, ["cat-file", "blob", `${commit}:${path}`]);
}

export async function commitTimeMs({ cwd }: Repository, commit: string): Promise<number> {
  return Number(await git(cwd, ["log", "-1", "--no-show-signature", "--format=%ct", commit, "--"])) * 1000;
}

export function rootOf({ cwd }: Repository): Promise<string | undefined> {
  return git(cwd, ["rev-parse", "--show-toplevel"]);
}

async function isShallow({ cwd }: Repository): Promise<boolean> {
  return (await git(cwd, ["rev-parse", "--is-shallow-repository"])) === "true";
}

async function fetch({ cwd, env }: Repository, flags: string[], refs: string[]): Promise<boolean> {
  // With a colon it would be a refspec, which writes to a local branch.
  if (refs.some((ref) => ref.includes(":"))) return false;
  const patience = { GIT_TERMINAL_PROMPT: "0", GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: "30" };
  const quietly = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"];
  const args = ["fetch", ...quietly, ...flags, "--", "origin", ...refs];
  return runGit(cwd, args, { ...patience, ...env }).then(
    () => true,
    () => false,
  );
}
