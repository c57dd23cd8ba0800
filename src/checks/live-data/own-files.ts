import { join } from "node:path";
import { git } from "../../host/git.js";
import { rootOf } from "../../host/git-history.js";
import { filesMatching, isExclusion } from "../../host/glob.js";
import { realPath } from "../../host/paths.js";
import { within } from "../../isolation/paths.js";
import { renderText } from "../../manifest/template.js";
import { asideOf } from "../../ownership/replaced-file.js";
import type { CheckContext } from "../context.js";

/**
 * A live stack may bind the repository, or the temp folder. The run's own files there name the slot, and the
 * committed tests name the markers: neither is live data. The answer is worked out at the first hit.
 */
export function ownFileTest(check: CheckContext): (path: string) => Promise<boolean> {
  let known: Promise<[string[], Repository]> | undefined;
  return async (path) => {
    if (/\/\.testenv\/(runs\/|[^/]+\.ya?ml$)/.test(path)) return true;
    known ??= Promise.all([ownPaths(check), readRepository(check.context.place.src)]);
    const [paths, { gitFolder, committed }] = await known;
    if (gitFolder !== undefined && within(path, gitFolder)) return true;
    // A folder above an own file, as in `emit: {slot}/settings.json`, was made for it.
    return committed.has(path) || paths.some((mine) => within(path, mine) || within(mine, path));
  };
}

async function ownPaths({ context, facts }: CheckContext): Promise<string[]> {
  const { place, loaded, scope } = context;
  const globs = loaded.manifest.phases.test.actions.flatMap(({ junit = [], artifacts = [] }) =>
    [junit, artifacts].flat(),
  );
  const reports = await filesMatching(
    place.workdir,
    globs.filter((glob) => !glob.includes("{{") && !isExclusion(glob)).map((glob) => renderText(glob, scope)),
  );
  const paths = [
    ...[place.scratch, place.folder, place.manifest, "/dev/stdout", "/dev/stderr"],
    ...(facts.emitted ? [facts.emitted, asideOf(facts.emitted)] : []),
    ...(facts.ownFiles ?? []),
    ...reports.map(({ path }) => path),
  ];
  return paths.map(realPath);
}

interface Repository {
  gitFolder?: string;
  /** Tracked files that are as they were committed. */
  committed: Set<string>;
}

async function readRepository(src: string): Promise<Repository> {
  const root = await rootOf({ cwd: src });
  if (root === undefined) return { committed: new Set() };
  const [tracked = "", changed = ""] = await Promise.all([
    git(root, ["ls-files", "-z"]),
    git(root, ["ls-files", "-z", "--modified"]),
  ]);
  const modified = new Set(changed.split("\0"));
  const committed = new Set(tracked.split("\0").flatMap((file) => (modified.has(file) ? [] : join(root, file))));
  return { gitFolder: join(root, ".git"), committed };
}
