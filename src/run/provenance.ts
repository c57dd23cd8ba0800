import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { git } from "../host/git.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunResult } from "../result/schema.js";

export type Provenance = Pick<RunResult, "commit" | "branch" | "dirty" | "specVersion" | "manifest">;

/** Which code a run tests. Outside git only the manifest's path is known. */
export async function readProvenance({ src, file, sources }: LoadedManifest): Promise<Provenance> {
  const others = [...sources.keys()].slice(1).filter((path) => !/^(\.testenv|\.\.)\//.test(path));
  const [status, specVersion, prefix] = await Promise.all([
    // Untracked files do not count: a CI job always has some, and no result would ever be a baseline.
    git(src, [
      "--no-optional-locks",
      "status",
      "--porcelain=v2",
      "--branch",
      "--no-ahead-behind",
      "--untracked-files=no",
    ]),
    git(src, ["--literal-pathspecs", "log", "-1", "--format=%H", "--", ".testenv", ...others]),
    existsSync(join(src, ".git")) ? "" : git(src, ["rev-parse", "--show-prefix"]),
  ]);
  return {
    commit: /^# branch\.oid ([0-9a-f]+)$/m.exec(status ?? "")?.[1],
    branch: /^# branch\.head (?!\(detached\))(.+)$/m.exec(status ?? "")?.[1],
    dirty: status === undefined ? undefined : /^[^#]/m.test(status),
    specVersion: specVersion || undefined,
    manifest: join(prefix ?? "", relative(src, file)),
  };
}
