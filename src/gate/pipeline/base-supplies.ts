import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { changedPaths, untrackedPaths } from "../../host/git-changes.js";
import { fileAt } from "../../host/git-history.js";
import { realPath } from "../../host/paths.js";
import { within } from "../../isolation/paths.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { isProse } from "../decision/diff.js";
import { linkedPackages, type Supplies } from "./checkout.js";
import type { Entry, Workspace } from "./workspace.js";

/** What the base gets of the files that git does not track, and what it must go without. */
export interface BaseSupplies extends Supplies {
  /** The files that the change touches, less prose. */
  changed: string[];
  /** The lock files and package lists among them. */
  packageLists: string[];
  withheld: Withheld[];
  /** When the oldest of the change's files was written. */
  firstEditMs: number;
}

export interface Withheld {
  path: string;
  kind: "dependencies" | "build output" | "data";
  why: string;
}

const DOTENV = /^\.env|\.env$/;
const SETTINGS =
  /[._-]local\b|^local[._-]|override|secret|credential|^\.\w+rc$|^(?:config|settings|certs?)\b|\.(?:pem|key|crt|ini|toml|ya?ml|conf|cfg|egg-info)$/i;
const BUILD_FOLDER = /^(?:dist|_?build|out|target|bin|lib|obj|gen|generated|\.next|\.nuxt|\.output|\.svelte-kit)$/;
const CODE = /\.(?:[cm]?[jt]sx?|py|rb|php|go|java|sh|so|dylib|node|wasm|class|jar|dll|css)$/;
const PACKAGE_LISTS: [lists: RegExp, folder: RegExp][] = [
  [
    /^(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?|.*\.(?:patch|prisma))$/,
    /^(?:node_modules|\.yarn)$/,
  ],
  [/^(?:Gemfile(?:\.lock)?|composer\.(?:json|lock)|go\.(?:mod|sum))$/, /^(?:vendor|\.bundle)$/],
  [
    /^(?:.*requirements.*\.txt|(?:poetry|uv|pdm|Pipfile)\.lock|Pipfile|pyproject\.toml|setup\.(?:py|cfg))$/,
    /env|^\.tox$/,
  ],
];
export const PYTHON_LIST = PACKAGE_LISTS[2]?.[0] as RegExp;

/** Settings and untouched dependencies go to the base. What may have been made from the change does not. */
export async function suppliesForBase(
  workspace: Workspace,
  commit: string,
  loaded: LoadedManifest,
): Promise<BaseSupplies> {
  const { root } = workspace;
  const [touched, unignored] = await Promise.all([
    changedPaths(root, commit),
    untrackedPaths(root, { ignored: false }),
  ]);
  // Given a new file of tests, the base would fail them too, and so excuse them.
  const sources = [...loaded.sources.keys()].map((path) => join(realPath(loaded.src), path));
  const isWork = (entry: Entry): boolean =>
    holdsCode(entry) || sources.some((source) => within(source, join(root, entry.path)));
  const uncommitted = workspace.entries.filter((entry) => unignored.includes(entry.path) && isWork(entry));
  const all = [...touched, ...uncommitted.flatMap(({ files }) => [...(files?.keys() ?? [])])];
  const changed = all.filter((path) => !isProse(path));
  const packageLists: string[] = [];
  for (const path of changed) if (await changesPackages(root, commit, path)) packageLists.push(path);
  const times = all.map((path) => lstatSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const firstEditMs = times.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);

  const withheld: Withheld[] = [];
  const supplied = (path: string, held: Omit<Withheld, "path"> | undefined): boolean => {
    if (held) withheld.push({ path, ...held });
    return !held;
  };
  const entries = workspace.entries.filter((entry) => {
    return (
      !entry.isTracked &&
      supplied(entry.path, entryHeld(entry, unignored.includes(entry.path), { paths: all, uncommitted, firstEditMs }))
    );
  });
  const dependencies = workspace.dependencies.filter((path) => {
    return supplied(path, dependenciesHeld(root, path, packageLists, changed));
  });
  return { entries, dependencies, changed, packageLists, withheld, firstEditMs };
}

function entryHeld(
  entry: Entry,
  isUnignored: boolean,
  change: { paths: string[]; uncommitted: Entry[]; firstEditMs: number },
): Omit<Withheld, "path"> | undefined {
  const { path, files } = entry;
  const name = basename(path);
  const isBuilt = BUILD_FOLDER.test(name);
  // The link that stands in for a large folder would let the base's build overwrite the user's.
  if (!files) return { kind: isBuilt ? "build output" : "data", why: "it is too large to copy" };
  if (DOTENV.test(name)) return undefined;
  const isOlder = [...files.values()].every(({ stats }) => !stats.isFile() || stats.mtimeMs < change.firstEditMs);
  if (isUnignored && !isBuilt) {
    const isSafe = change.paths.length > 0 && isOlder && !change.uncommitted.includes(entry);
    return isSafe ? undefined : { kind: "data", why: "it may be a part of this change that is not committed yet" };
  }
  // Prose below the root may be the source of a site.
  if (change.paths.every((each) => isProse(each) && !(isBuilt && each.includes("/")))) return undefined;
  const stem = (file: string): string => file.replace(/\.\w+$/, "");
  if (SETTINGS.test(name) && !change.paths.some((each) => stem(each) === stem(path))) return undefined;
  if (isBuilt || holdsCode(entry)) return { kind: "build output", why: "it may have been built from this change" };
  return isOlder ? undefined : { kind: "data", why: "it is newer than this change, and may have been made by it" };
}

function holdsCode({ files }: Entry): boolean {
  return [...(files ?? [])].some(([name, { stats }]) => stats.isFile() && (CODE.test(name) || stats.mode & 0o100));
}

function dependenciesHeld(
  root: string,
  path: string,
  lists: string[],
  changed: string[],
): Omit<Withheld, "path"> | undefined {
  const [owner, full] = [join(root, dirname(path)), join(root, path)];
  const isNear = (list: string): boolean => within(join(root, list), owner) || within(owner, join(root, dirname(list)));
  const pattern = PACKAGE_LISTS.find(([, folder]) => folder.test(basename(path)))?.[0] ?? PYTHON_LIST;
  const list = lists.find((each) => pattern.test(basename(each)) && isNear(each));
  if (list) return { kind: "dependencies", why: `this change edits ${list}` };
  // A folder outside the repository is shared as it is, so its links cannot be pointed at the base.
  const isShared = existsSync(full) && !within(realPath(full), root) && statSync(full).isDirectory();
  const leadsToChange = (link: string): boolean => changed.some((file) => within(join(root, file), realPath(link)));
  const link = isShared ? linkedPackages(full).find(leadsToChange) : undefined;
  return link ? { kind: "dependencies", why: `its package ${basename(link)} is a link to this change` } : undefined;
}

/** A new script or version in `package.json`, or a tool's settings in `pyproject.toml`, install nothing. */
async function changesPackages(root: string, commit: string, path: string): Promise<boolean> {
  const name = basename(path);
  if (!PACKAGE_LISTS.some(([lists]) => lists.test(name))) return false;
  if (name !== "package.json" && name !== "pyproject.toml") return true;
  const packagesIn = (text = "{}"): unknown =>
    name === "package.json"
      ? Object.entries(JSON.parse(text)).filter(([key]) => /dependencies$|^overrides$|^resolutions$/i.test(key))
      : text
          .trim()
          .split(/^(?=\[)/m)
          .filter((table) => /dependenc/.test(table))
          .map((table) => table.trim());
  try {
    const before = packagesIn(await fileAt({ cwd: root }, commit, path));
    return !isDeepStrictEqual(before, packagesIn(readFileSync(join(root, path), "utf8")));
  } catch {
    return true;
  }
}
