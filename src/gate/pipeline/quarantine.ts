import { execFileSync } from "node:child_process";
import { join, relative, resolve } from "node:path";
import { git } from "../../host/git.js";
import { type Repository, rootOf } from "../../host/git-history.js";
import { realPath } from "../../host/paths.js";
import { type Files, filesAmong, filesOnDisk } from "../../manifest/files.js";
import { parseManifest, srcOf } from "../../manifest/load.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { Quarantine } from "../decision/quarantine.js";

const DATA_FILE = /\.(ya?ml|json|[ct]sv)$/i;

/**
 * The change's own quarantine, when it edits nothing but the manifest and the files that it is read from: a test that
 * blocks everyone could otherwise block the change that quarantines it. Undefined when the base's holds. With no
 * `commit`, the working tree is read.
 */
export async function ownQuarantine(
  repository: Repository,
  { base, commit, manifest }: { base: string; commit: string | undefined; manifest: string },
): Promise<Quarantine | undefined> {
  const root = await rootOf(repository);
  if (!root) return undefined;
  const range = ["--end-of-options", base, ...(commit ? [commit] : []), "--"];
  const listed = await git(root, ["--no-optional-locks", "diff", "-z", "--name-only", "--no-renames", ...range]);
  const changed = listed?.split("\0").filter(Boolean) ?? [];
  const others = changed.filter((path) => path !== manifest);
  if (others.length === changed.length || !others.every((path) => DATA_FILE.test(path))) return undefined;
  try {
    const file = join(realPath(root), manifest);
    const src = srcOf(file);
    const load = (files: Files): LoadedManifest => parseManifest(files.read(relative(src, file)), { file, src, files });
    const own = load(commit ? filesAt(commit, src) : filesOnDisk(src));
    if (others.length > 0) {
      const atBase = filesAt(base, src);
      const before = load(atBase);
      // A file that the base has for another purpose does not become a test's by being named in this change.
      const isOfTests = (path: string): boolean => (atBase.paths.includes(path) ? before : own).sources.has(path);
      if (!others.every((path) => isOfTests(relative(src, resolve(realPath(root), path))))) return undefined;
    }
    return own.manifest.gate?.quarantine ?? [];
  } catch {
    return undefined;
  }
}

/** It blocks, as loading a manifest does. */
function filesAt(commit: string, cwd: string): Files & { paths: string[] } {
  const ask = (...args: string[]): string =>
    execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: Number.POSITIVE_INFINITY });
  const paths = ask("ls-tree", "-r", "-z", "--name-only", commit, "--", ":/").split("\0");
  return { paths, ...filesAmong(paths, (path) => ask("cat-file", "blob", `${commit}:./${path}`)) };
}
