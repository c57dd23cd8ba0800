import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import { stampOf } from "../../../host/files.js";
import { entriesOf } from "../../../host/paths.js";
import { within } from "../../../isolation/paths.js";
import { type Copies, hasLinkOnWay, ownEntries, reachable, sourceOf, statsOf, walk } from "../copies-note.js";
import type { SavedPlace } from "./store.js";

export type Changes = NonNullable<SavedPlace["changes"]>;

/**
 * A writable bind that holds the user's files. A checkpoint has only what the stack did to it: the rest may be large,
 * and must be today's.
 */
export class BindChanges {
  /** By path, what tells that it has changed, and for a folder its names. */
  private readonly before = new Map<string, { stamp: string; names: Set<string> }>();

  /** `top` is the run's own: a stand-in, or a folder that steps filled. */
  constructor(
    private readonly top: string,
    private readonly copies: Copies | undefined,
  ) {}

  /** Call it before anything has started. Returns the names at its top, if that is a folder. */
  note(isApart: (path: string) => boolean): string[] | undefined {
    for (const [path, stats] of this.entries(isApart)) {
      this.before.set(path, { stamp: stampOf(stats), names: new Set(stats.isDirectory() ? this.namesIn(path) : []) });
    }
    return statsOf(this.reach(this.top))?.isDirectory() ? this.namesIn(this.top) : undefined;
  }

  /** Writes what has changed since as an archive whose top is called `root`. Undefined when nothing has. */
  async pack(isApart: (path: string) => boolean, root: string, archive: string): Promise<Changes | undefined> {
    const changed = [...this.entries(isApart)].filter(
      ([path, stats]) => this.before.get(path)?.stamp !== stampOf(stats),
    );
    if (changed.length === 0) return undefined;
    const added = new Set<string>();
    const changes: Changes = { added: [], altered: [], removed: [] };
    const packed = tar.pack();
    const written = pipeline(packed, fs.createWriteStream(archive, { mode: 0o600 }));
    written.catch(() => {});
    for (const [path, stats] of changed) {
      const name = path.slice(this.top.length);
      if (name !== "" && (added.has(dirname(path)) || !this.namesAtFirst(dirname(path)).has(basename(path))))
        added.add(path);
      if (!added.has(dirname(path))) changes[added.has(path) ? "added" : "altered"].push(name);
      if (stats.isDirectory()) {
        // Unlike `entriesOf`, this throws for a folder that a container has closed to us.
        const now = new Set(fs.readdirSync(this.reach(path)));
        const gone = added.has(path) ? [] : [...this.namesAtFirst(path)].filter((it) => !now.has(it));
        changes.removed.push(...gone.map((it) => `${name}/${it}`));
      }
      await addEntry(packed, root + name, this.reach(path), stats);
    }
    packed.finalize();
    await written;
    return changes;
  }

  /** Removes what is at these paths from its top. */
  remove(names: string[]): void {
    for (const path of names.map((name) => this.top + name).filter((it) => this.isInside(it)))
      fs.rmSync(this.reach(path), { recursive: true, force: true });
  }

  /** Throws when there is no original to go back to. */
  undo({ added, altered, removed }: Changes): void {
    this.remove(added);
    for (const name of [...altered, ...removed]) {
      const path = this.top + name;
      const [source, stats] = [this.originalOf(path), statsOf(this.reach(path))];
      if (stats?.isDirectory() || !this.isInside(path)) continue;
      if (source === undefined) throw new Error(`${path} cannot be put back`);
      if (name !== "") this.remove([name]);
      if (name === "") fs.writeFileSync(this.reach(path), fs.readFileSync(source));
      else fs.cpSync(source, this.reach(path), { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    }
  }

  /** A container may have left a link, which on the host leads anywhere. */
  private isInside(path: string): boolean {
    return within(join(path), this.top) && !hasLinkOnWay(this.copies ?? { overlays: [] }, dirname(path));
  }

  private entries(isApart: (path: string) => boolean): Iterable<[string, fs.Stats]> {
    const { top, copies } = this;
    return copies ? ownEntries(copies, { source: top, path: top, mode: "copy" }, isApart) : walk(top, isApart);
  }

  /** A folder that was not noted showed through from the user's files. */
  private namesAtFirst(folder: string): Set<string> {
    const known = this.before.get(folder)?.names;
    if (known) return known;
    const source = this.originalOf(folder);
    const names = new Set(source === undefined ? [] : entriesOf(source).map(({ name }) => name));
    this.before.set(folder, { stamp: "", names });
    return names;
  }

  private namesIn(folder: string): string[] {
    return entriesOf(this.reach(folder)).map(({ name }) => name);
  }

  private reach(path: string): string {
    return reachable(this.copies, path);
  }

  private originalOf(path: string): string | undefined {
    const { copies } = this;
    return copies?.binds.some((it) => it.mode === "copy" && within(path, it.path)) ? sourceOf(copies, path) : undefined;
  }
}

async function addEntry(packed: tar.Pack, name: string, path: string, stats: fs.Stats): Promise<void> {
  const header = { name, mode: stats.mode & 0o7777, uid: stats.uid, gid: stats.gid, mtime: stats.mtime };
  if (stats.isFile()) await pipeline(fs.createReadStream(path), packed.entry({ ...header, size: stats.size }));
  else if (stats.isSymbolicLink()) packed.entry({ ...header, type: "symlink", linkname: fs.readlinkSync(path) });
  else if (stats.isDirectory() || stats.isFIFO())
    packed.entry({ ...header, type: stats.isFIFO() ? "fifo" : "directory" });
}
