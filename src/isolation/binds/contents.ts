import { basename, dirname, join } from "node:path";
import { within } from "../paths.js";
import {
  DISPOSABLE_FOLDERS,
  type FileType,
  KEEPERS,
  PROJECT_MARKERS,
  SERVER_MARKERS,
  TOOL_FOLDERS,
  typeOfFile,
} from "./file-types.js";

/** The host's files. */
export interface Disk {
  /** Undefined for a folder that is closed to this user. */
  entries(folder: string): { name: string; kind: "file" | "folder" | "other" }[] | undefined;
  /** The first bytes, as Latin-1. */
  header(file: string): string;
  owner(path: string): number | undefined;
}

export interface Repo {
  root: string;
  /** The tracked files at or below the path. */
  filesAt(path: string): string[];
  /** A folder is `tracked` or `new` when a file in it is. Outside the repo, or with no git, all is `unversioned`. */
  status(path: string): "tracked" | "new" | "ignored" | "unversioned";
  /** Whether all in the folder is `tracked`, at any depth. In doubt, false. */
  isAllTracked(folder: string): boolean;
  /** The folders below this one that a fresh checkout has only for a `.gitkeep`'s sake. */
  keptFolders(folder: string): string[];
}

/** All that a path is judged by. What others' containers mount is no part of it: that changes as they come and go. */
export interface Evidence {
  repo: Repo;
  disk: Disk;
  /** `live.data`. */
  liveData: string[];
  /** Whether the path is dealt with on its own, and so says nothing of the folder that holds it. */
  isApart(path: string): boolean;
}

export interface Entry {
  path: string;
  isFolder: boolean;
}

/** How the stack mounts a path. */
export interface Use {
  /** At or below a path that the image declares a VOLUME. */
  inVolume: boolean;
  /** Read-only everywhere, or under a container's /etc. */
  asSettings: boolean;
}

/** `why` follows "since". `likely` data is worth a warning. */
export type Contents = { kind: "code" } | { kind: "unknown" } | { kind: "data" | "likely" | "disposable"; why: string };

const SAMPLED_OWNERS = 20;
const MOST_QUESTIONS = 10;

/** What teams commit to a folder that is otherwise for data. */
const STUBS = /^(\.|README|index\.html$)/;

const CODE: Contents = { kind: "code" };
const UNKNOWN: Contents = { kind: "unknown" };
const DATABASE: Contents = { kind: "data", why: "it holds a database's files" };
const DISPOSABLE: Contents = { kind: "disposable", why: "it holds logs or caches" };

/** Whether a path holds code and settings, or data. `use` is given for a path that is mounted itself. */
export function contentsOf(entry: Entry, evidence: Evidence, use?: Use): Contents {
  const { repo } = evidence;
  if (entry.path === repo.root || repo.status(entry.path) === "tracked") return CODE;
  const certain = certainData(entry, evidence, use !== undefined);
  if (certain) return certain;
  return entry.isFolder ? folderContents(entry.path, evidence, use) : fileContents(entry.path, evidence, use);
}

/** Whatever in a folder of code is not code itself, at any depth. */
export function* notCodeWithin(folder: string, evidence: Evidence): Generator<Entry & { contents: Contents }> {
  const { repo, disk } = evidence;
  if (repo.isAllTracked(folder)) return;
  const status = repo.status(folder);
  if (status === "tracked" ? basename(folder) === ".testenv" : isToolFolder(folder, repo)) return;
  const isServers = status === "tracked" && hasServerMarker(folder, evidence);
  // An untracked folder was judged whole, by files that have its own status.
  const isJudged = (path: string): boolean =>
    status !== "tracked" && folder !== repo.root && repo.status(path) === status;
  const unknown: Entry[] = [];
  let code = 0;
  for (const { name, kind } of disk.entries(folder) ?? []) {
    const entry = { path: join(folder, name), isFolder: kind === "folder" };
    if (kind === "other" || evidence.isApart(entry.path)) continue;
    let contents: Contents;
    if (isServers && repo.status(entry.path) !== "tracked") contents = DATABASE;
    else if (!isJudged(entry.path)) contents = contentsOf(entry, evidence);
    else if (entry.isFolder && !disk.entries(entry.path)) contents = folderContents(entry.path, evidence);
    else contents = certainData(entry, evidence, false) ?? CODE;
    if (contents.kind === "unknown") unknown.push(entry);
    else if (contents.kind !== "code") yield { ...entry, contents };
    else if (entry.isFolder) yield* notCodeWithin(entry.path, evidence);
    if (contents.kind === "code" && !STUBS.test(name)) code++;
  }
  // Uploads beside a tracked README are one question, not one for each file.
  const isWhole = unknown.length > (code === 0 ? 0 : code + MOST_QUESTIONS) && folder !== repo.root;
  for (const entry of isWhole ? [{ path: folder, isFolder: true }] : unknown) yield { ...entry, contents: UNKNOWN };
}

/** Data by the manifest's word, or by a database's own files. `mounted` paths may lie inside a database's folder. */
export function certainData({ path, isFolder }: Entry, evidence: Evidence, mounted: boolean): Contents | undefined {
  const { repo, liveData } = evidence;
  if (liveData.some((data) => within(path, data) && repo.status(data) !== "tracked" && !within(repo.root, data))) {
    return { kind: "data", why: "live.data lists it" };
  }
  if (isFolder ? hasServerMarker(path, evidence) : fileType(path, evidence) === "database") return DATABASE;
  if (!mounted || !isFolder) return undefined;
  for (let above = dirname(path); !within(repo.root, above); above = dirname(above)) {
    if (hasServerMarker(above, evidence)) return DATABASE;
  }
  return undefined;
}

function fileContents(path: string, evidence: Evidence, use: Use | undefined): Contents {
  const type = fileType(path, evidence);
  if (type === "log") return DISPOSABLE;
  const mayBeData = type === "other" || type === "json";
  if (!mayBeData || use?.asSettings || isSettingsPath(path) || evidence.disk.header(path) === "") return CODE;
  if (use) return UNKNOWN;
  // A file that is yet to be added to git, or a tool's dotfile.
  if (evidence.repo.status(path) !== "ignored" || basename(path).startsWith(".")) return CODE;
  return likelyData(path, evidence) ?? UNKNOWN;
}

function folderContents(path: string, evidence: Evidence, use?: Use): Contents {
  const { repo, disk } = evidence;
  if (isToolFolder(path, repo)) return CODE;
  const likely = likelyData(path, evidence, use);
  const top = disk.entries(path);
  if (top === undefined) return likely ?? UNKNOWN;
  // Sources that are yet to be added to git come with pictures and fixtures, in folders of any name.
  if (within(path, repo.root) && repo.status(path) !== "ignored" && !use?.inVolume) {
    const sources: FileType[] = use ? ["program"] : ["program", "setting", "support"];
    if (!use && repo.status(path) === "new") sources.push("json");
    for (const type of typesWithin(path, evidence)) if (sources.includes(type)) return CODE;
  }
  if (DISPOSABLE_FOLDERS.test(basename(path))) return DISPOSABLE;
  if (!use?.inVolume && top.some(({ name }) => PROJECT_MARKERS.test(name))) return CODE;

  const found = new Set<FileType>();
  for (const type of typesWithin(path, evidence)) if (found.add(type).has("other")) break;
  const hasCode = found.has("program") || found.has("setting");
  const isPlain = !found.has("other") && (found.has("program") || !(found.has("support") || found.has("json")));
  if (isPlain) return found.has("database") && !hasCode ? DATABASE : CODE;
  if (use?.asSettings || isSettingsPath(path)) return CODE;
  const topTypes = top.flatMap(({ name, kind }) => (kind === "file" ? fileType(join(path, name), evidence) : []));
  const mayBeCode = topTypes.includes("program") || topTypes.includes("setting");
  if (likely && (!mayBeCode || topTypes.includes("database"))) return likely;
  return UNKNOWN;
}

/** Signs that a container made what is there. */
function likelyData(path: string, { repo, disk, liveData }: Evidence, use?: Use): Contents | undefined {
  if (liveData.some((data) => within(path, data))) return { kind: "likely", why: "it lies in live.data" };
  if (use?.inVolume) return { kind: "likely", why: "the image keeps a VOLUME there" };
  const inside = (disk.entries(path) ?? []).filter(({ name }) => !KEEPERS.test(name)).slice(0, SAMPLED_OWNERS);
  const owners = inside.map(({ name }) => disk.owner(join(path, name)));
  const ours = disk.owner(repo.root);
  // The user may have made the folder, and a container all that is in it.
  const owner = owners.length > 0 && !owners.includes(ours) ? (owners[0] ?? disk.owner(path)) : disk.owner(path);
  return owner === undefined || owner === ours ? undefined : { kind: "likely", why: `it belongs to uid ${owner}` };
}

/** The type of each file, from the top down. A database server's folder counts as one file. */
function* typesWithin(top: string, evidence: Evidence): Generator<FileType> {
  const folders = [top];
  for (const folder of folders) {
    const entries = evidence.disk.entries(folder);
    if (entries === undefined) yield "other";
    for (const { name, kind } of entries ?? []) {
      const path = join(folder, name);
      if (kind === "other" || evidence.isApart(path)) continue;
      if (kind === "file") yield fileType(path, evidence);
      else if (hasServerMarker(path, evidence)) yield "database";
      else if (name === "node_modules") yield "program";
      else folders.push(path);
    }
  }
}

export function hasServerMarker(folder: string, { disk, repo }: Pick<Evidence, "disk" | "repo">): boolean {
  const names = (disk.entries(folder) ?? []).map(({ name }) => name);
  return names.some((name) => SERVER_MARKERS.test(name) && repo.status(join(folder, name)) !== "tracked");
}

function fileType(path: string, { disk }: Evidence): FileType {
  return typeOfFile(basename(path), () => disk.header(path));
}

/** Git may track part of one, as it does `.yarn/releases` beside an ignored `.yarn/cache`. */
function isToolFolder(path: string, { root }: Repo): boolean {
  const isInside = dirname(path) !== root && /^(\.yarn|\.husky|vendor|node_modules)$/.test(basename(dirname(path)));
  return path !== root && (isInside || TOOL_FOLDERS.test(basename(path)));
}

/** The system's own settings, or a file directly in a folder of settings. */
function isSettingsPath(path: string): boolean {
  return /^(\/private)?\/(etc|usr\/share)\/|\/(conf(ig)?|settings|secrets|certs)\/[^/]+\.(json|txt|enc)$/.test(path);
}
