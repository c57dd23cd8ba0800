import { lstatSync, type Stats, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { DISPOSABLE_FOLDERS, SERVER_MARKERS, typeOfFile } from "../isolation/binds/file-types.js";
import { within } from "../isolation/paths.js";
import { git } from "./git.js";
import { entriesOf } from "./paths.js";

export interface SourceFile {
  path: string;
  stats: Stats;
  /** Git tracks it, or it is a program or a setting. Any other file could as well be a test's output. */
  isCertain: boolean;
  isTracked: boolean;
}

/** What package managers and tools fill. Their own files, which a project tracks, say when that changes. */
const NOT_WALKED = /^(node_modules|bower_components|__pycache__|venv|\..*)$/;
const OURS = /(^|\/)\.testenv\/runs\//;
/** What Vim, Emacs, JetBrains' editors, `sed -i` and others write beside a file. */
const EDITORS =
  /(~|\.(sw[a-px]x?|tmp(\.[\d.]+)?|crswap|kate-swp)|___jb_\w+___)$|^(\.#|#.*#$|4913$|sed\w{6}$|\.goutputstream-)/;

/** The source files of these roots, each once. */
export async function allSourceFiles(roots: string[]): Promise<SourceFile[]> {
  const found = (await Promise.all(roots.map(sourceFiles))).flat();
  return [...new Map(found.map((file) => [file.path, file])).values()];
}

/** The files at or below `root` that a stack may run or be built from: all that git shows, and ignored build output. */
async function sourceFiles(root: string): Promise<SourceFile[]> {
  if (!statOf(root, statSync)?.isDirectory()) return describe(root, "tracked");
  // Each name follows a letter for its status, and a space.
  const list = async (...flags: string[]): Promise<{ name: string; isNew: boolean }[] | undefined> =>
    (await git(root, ["ls-files", "-zt", "--others", "--exclude-standard", ...flags]))
      ?.split("\0")
      .map((line) => ({ name: line.slice(2), isNew: line.startsWith("?") }))
      .filter(({ name }) => name !== "" && !OURS.test(name));
  const [listed, ignored = []] = await Promise.all([list("--cached"), list("--ignored", "--directory")]);
  if (listed === undefined) return walk(root, "new");
  const shown = listed.flatMap(({ name, isNew }) => describe(join(root, name), isNew ? "new" : "tracked"));
  // Git shows a submodule, or another repository, as one entry.
  const inner = shown.filter(({ stats, path }) => stats.isDirectory() && relative(root, path) !== "");
  return [
    ...shown.filter(({ stats }) => !stats.isDirectory()),
    ...(await Promise.all(inner.map(({ path }) => (entriesOf(path).length > 0 ? sourceFiles(path) : [])))).flat(),
    ...ignored.flatMap(({ name }) =>
      name === "./" ? walk(root, "ignored") : visit(join(root, name), name.endsWith("/"), "ignored"),
    ),
  ];
}

/** Those of the paths that need a look of their own. A file that is named counts whatever it is. */
export function rootsOf(paths: string[]): string[] {
  const isBelow = (path: string, top: string): boolean =>
    top !== path && within(path, top) && relative(top, path).split("/").every(isWalked);
  return paths.filter((path) => statOf(path, statSync)?.isFile() || !paths.some((top) => isBelow(path, top)));
}

function isWalked(folder: string): boolean {
  return !NOT_WALKED.test(folder) && !DISPOSABLE_FOLDERS.test(folder);
}

type Standing = "tracked" | "new" | "ignored";

function walk(folder: string, standing: Standing): SourceFile[] {
  const entries = entriesOf(folder);
  if (entries.some(({ name }) => SERVER_MARKERS.test(name))) return [];
  return entries.flatMap((entry) => visit(join(folder, entry.name), entry.isDirectory(), standing));
}

function visit(path: string, isFolder: boolean, standing: Standing): SourceFile[] {
  if (!isFolder) return describe(path, standing);
  // Outside git, the tests' own files are found only here.
  if (basename(path) === ".testenv") return walk(path, standing);
  if (OURS.test(`${path}/`)) return [];
  return isWalked(basename(path)) ? walk(path, standing) : [];
}

function describe(path: string, standing: Standing): SourceFile[] {
  const stats = statOf(path, lstatSync);
  if (!stats || !(stats.isFile() || stats.isSymbolicLink() || stats.isDirectory())) return [];
  if (standing === "tracked") return [{ path, stats, isCertain: true, isTracked: true }];
  if (EDITORS.test(basename(path))) return [];
  const type = typeOfFile(basename(path), () => (stats.isFile() && stats.mode & 0o100 ? "#!" : ""));
  const isCertain = (type === "program" || type === "setting") && !path.endsWith(".pyc");
  const isPossible = standing === "new" ? !["log", "database", "placeholder"].includes(type) : type === "support";
  return isCertain || isPossible ? [{ path, stats, isCertain, isTracked: false }] : [];
}

/** Undefined also where a folder on the way has become a file, or may not be read. */
function statOf(path: string, look: (path: string) => Stats): Stats | undefined {
  try {
    return look(path);
  } catch {
    return undefined;
  }
}
