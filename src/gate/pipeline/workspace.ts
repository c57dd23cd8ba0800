import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { changedPaths, untrackedPaths } from "../../host/git-changes.js";
import { within } from "../../isolation/paths.js";

/** Installed packages. They are large, and no state of a test. */
const DEPENDENCIES = /^(?:node_modules|bower_components|vendor|\.bundle|\.yarn|\.tox)$/;
/** What runners and editors write for themselves, and no test reads. */
const CACHES =
  /^(?:__pycache__|\.(?:pytest|mypy|ruff)_cache|\.nyc_output|coverage|\.coverage|htmlcov|test-results|playwright-report|\.DS_Store|\.idea|\.vscode)$/;
const MOST_FILES = 2000;
const MOST_BYTES = 64 * 1024 * 1024;
const HELD = { each: 4 * 1024 * 1024, all: 16 * 1024 * 1024 };

interface SavedFile {
  stats: Stats;
  /** A small file's content, which a test may overwrite. */
  bytes?: Buffer;
}

/** A file or folder that is not as committed. */
export interface Entry {
  path: string;
  isTracked: boolean;
  /** It and all that is in it, by path. Empty for a deleted file, and undefined when it is too large or unreadable. */
  files: Map<string, SavedFile> | undefined;
}

/** What a working tree holds beyond its commit, at one moment. It is only ever read. */
export class Workspace {
  readonly entries: Entry[] = [];
  readonly dependencies: string[] = [];

  private constructor(
    readonly root: string,
    private readonly isOutput: (path: string) => boolean,
  ) {}

  /** `isOutput` is true of the absolute paths that the run itself writes, such as its reports. */
  static async read(root: string, isOutput: (path: string) => boolean, { hold = true } = {}): Promise<Workspace> {
    const workspace = new Workspace(root, isOutput);
    const [untracked, edited] = await Promise.all([untrackedPaths(root), changedPaths(root, "HEAD")]);
    for (const path of edited) workspace.add(path, true);
    for (const path of untracked) workspace.add(path, false);
    if (hold) workspace.holdSmallFiles();
    return workspace;
  }

  /** Whether the tree is still as it was read, apart from reports, caches and dependencies. */
  async isUnchanged(): Promise<boolean> {
    return this.stamps() === (await Workspace.read(this.root, this.isOutput, { hold: false })).stamps();
  }

  /** Writes an entry into another checkout, as it was. One that is too large to copy is linked. */
  restore({ path, files, isTracked }: Entry, into: string): void {
    const target = join(into, path);
    if (isTracked && files?.get(path)?.stats.isDirectory()) return; // A submodule.
    if (isTracked) rmSync(target, { force: true, recursive: true });
    else if (lstatSync(target, { throwIfNoEntry: false })) return;
    mkdirSync(dirname(target), { recursive: true });
    if (!files) symlinkSync(join(this.root, path), target);
    for (const [name, { stats, bytes }] of files ?? []) {
      const [from, to] = [join(this.root, name), join(into, name)];
      if (stats.isDirectory()) mkdirSync(to, { recursive: true });
      else if (!bytes && !lstatSync(from, { throwIfNoEntry: false })) continue;
      else if (stats.isSymbolicLink()) symlinkSync(relocated(readlinkSync(from), this.root, into), to);
      else {
        if (bytes) writeFileSync(to, bytes);
        else copyFileSync(from, to);
        chmodSync(to, stats.mode);
        utimesSync(to, stats.atime, stats.mtime);
      }
    }
  }

  private add(path: string, isTracked: boolean): void {
    const files = new Map<string, SavedFile>();
    let bytes = 0;
    /** False when all that is there is passed over. */
    const visit = (name: string): boolean => {
      const full = join(this.root, name);
      const stats = lstatSync(full, { throwIfNoEntry: false });
      if (!stats || this.isOutput(full) || (!isTracked && CACHES.test(basename(name)))) return false;
      if (!isTracked && (DEPENDENCIES.test(basename(name)) || isVirtualEnv(full, stats))) {
        this.dependencies.push(name);
        return false;
      }
      if (!stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink()) return false;
      files.set(name, { stats });
      bytes += stats.size;
      if (files.size > MOST_FILES || bytes > MOST_BYTES) throw new RangeError("too large");
      const inside = stats.isDirectory() && !isTracked ? readdirSync(full).sort() : [];
      const kept = inside.filter((child) => visit(join(name, child)));
      return kept.length > 0 || inside.length === 0 || !files.delete(name);
    };
    try {
      if (visit(path) || (isTracked && !this.isOutput(join(this.root, path))))
        this.entries.push({ path, isTracked, files });
    } catch {
      this.entries.push({ path, isTracked, files: undefined });
    }
  }

  private holdSmallFiles(): void {
    let room = HELD.all;
    for (const [name, file] of this.entries.flatMap(({ files }) => [...(files ?? [])])) {
      if (!file.stats.isFile() || file.stats.size > Math.min(HELD.each, room)) continue;
      room -= file.stats.size;
      try {
        file.bytes = readFileSync(join(this.root, name));
      } catch {
        for (const { files } of this.entries) files?.delete(name); // Another user's: the tests cannot read it either.
      }
    }
  }

  private stamps(): string {
    const stamp = ([name, { stats }]: [string, SavedFile]): string =>
      stats.isDirectory() ? name : `${name} ${stats.size} ${stats.mtimeMs}`;
    return this.entries.flatMap(({ path, files }) => [path, ...[...(files ?? [])].map(stamp)]).join("\0");
  }
}

/** An absolute path into `root` as the same path in `into`. Any other stays. */
export function relocated(path: string, root: string, into: string): string {
  return path.startsWith("/") && within(path, root) ? join(into, path.slice(root.length)) : path;
}

function isVirtualEnv(path: string, stats: Stats): boolean {
  return stats.isDirectory() && lstatSync(join(path, "pyvenv.cfg"), { throwIfNoEntry: false }) !== undefined;
}
