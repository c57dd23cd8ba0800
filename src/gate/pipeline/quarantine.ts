import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../../host/git.js";
import { fileAt, type Repository, rootOf } from "../../host/git-history.js";
import type { Quarantine } from "../decision/quarantine.js";

/**
 * The change's own quarantine, when it edits nothing but the manifest: a test that blocks everyone could otherwise
 * block the change that quarantines it. Undefined when the base's holds. With no `commit`, the working tree is read.
 */
export async function ownQuarantine(
  repository: Repository,
  { base, commit, manifest }: { base: string; commit: string | undefined; manifest: string },
): Promise<Quarantine | undefined> {
  const root = await rootOf(repository);
  if (!root) return undefined;
  const range = ["--end-of-options", base, ...(commit ? [commit] : []), "--"];
  const changed = await git(root, ["--no-optional-locks", "diff", "-z", "--name-only", "--no-renames", ...range]);
  if (changed?.replace(/\0$/, "") !== manifest) return undefined;
  try {
    const text = commit ? await fileAt(repository, commit, manifest) : readFileSync(join(root, manifest), "utf8");
    const { parseManifest } = await import("../../manifest/load.js");
    return parseManifest(text ?? "", { file: manifest, src: repository.cwd }).manifest.gate?.quarantine ?? [];
  } catch {
    return undefined;
  }
}
