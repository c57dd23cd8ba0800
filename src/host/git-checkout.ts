import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runGit } from "./git.js";
import { obtainCommit, type Repository } from "./git-history.js";

/**
 * Checks a commit out into `into`, as a repository of its own that borrows the objects. Unlike `git worktree add`
 * it leaves no trace in the original, so deleting the folder is all the cleaning there is.
 */
export async function checkOut(repository: Repository, commit: string, into: string): Promise<void> {
  const { cwd, env } = repository;
  const must = (folder: string, args: string[], more?: Record<string, string>): Promise<string> =>
    runGit(folder, args, { ...env, ...more });
  const about = ["rev-parse", "--show-object-format", "--git-path", "objects", "--git-path", "shallow"];
  const [format, objects = "", shallow = ""] = (await must(cwd, about)).split("\n");
  const gitFolder = join(into, ".git");
  mkdirSync(into, { recursive: true });
  // Git's hooks export GIT_DIR, which would turn `init` on the original.
  await must(into, ["init", "--quiet", "--template=", `--object-format=${format}`], { GIT_DIR: gitFolder });
  writeFileSync(join(gitFolder, "objects/info/alternates"), `${resolve(cwd, objects)}\n`);
  writeFileSync(join(gitFolder, "HEAD"), `${commit}\n`);
  if (existsSync(resolve(cwd, shallow))) copyFileSync(resolve(cwd, shallow), join(gitFolder, "shallow"));

  // The original writes the files: it has the filters, and the remote of a partial clone.
  const whole = ["core.sparseCheckout", "core.splitIndex", "core.fsmonitor"].flatMap((key) => ["-c", `${key}=false`]);
  const target = { GIT_INDEX_FILE: join(gitFolder, "index"), GIT_WORK_TREE: into };
  await must(cwd, [...whole, "read-tree", "-u", "--reset", "--no-recurse-submodules", commit], target);

  const entries = (await must(cwd, ["ls-tree", "-r", "-d", "-z", "--full-tree", commit])).split("\0");
  for (const entry of entries) {
    const [, pinned, path] = /^160000 commit (\w+)\t(.+)$/s.exec(entry) ?? [];
    if (!pinned || !path || !existsSync(join(cwd, path, ".git"))) continue;
    const submodule = { cwd: join(cwd, path), env };
    if (!(await obtainCommit(submodule, pinned))) throw new Error(`the submodule ${path} lacks the commit ${pinned}`);
    await checkOut(submodule, pinned, join(into, path));
  }
}
