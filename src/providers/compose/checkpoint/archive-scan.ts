import { basename } from "node:path";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import type { SavedPlace } from "./store.js";

/** An overlay copies a whole file when it is first opened for writing, and a query would wait for that. */
const LARGEST_OVERLAID_BYTES = 64 * 1024 * 1024;
/** An overlay parts hard links at the first write. */
const OVERLAID_TYPES = ["File", "Directory", "SymbolicLink"];

type VolumeFacts = Omit<NonNullable<SavedPlace["volume"]>, "key">;

/** Reads the entries of a place's archive. Unlike tar-stream, this parser skips their contents at almost no cost. */
export class ArchiveScan {
  /** Those of the words that a folder's name holds. */
  readonly found = new Set<string>();
  private readonly parser = new Parser({ strict: true, filter: () => false });
  private readonly seen: VolumeFacts = {};
  private isPostgres = false;
  private suitsOverlay = true;

  constructor(private readonly words: string[]) {
    this.parser.on("ignoredEntry", (entry: ReadEntry) => this.note(entry));
  }

  /** Throws at a damaged header. */
  write(chunk: Buffer): void {
    this.parser.write(chunk);
  }

  /** What a restore needs to know beforehand. */
  facts(): VolumeFacts {
    return { ...this.seen, overlay: this.isPostgres && this.suitsOverlay ? this.seen.overlay : undefined };
  }

  private note({ path: name, type, size, uid, gid, mode }: ReadEntry): void {
    const path = name.replace(/^[^/]*\/?|\/$/g, "");
    if (path === "") this.seen.overlay = { uid, gid, mode };
    else this.seen.first ??= path;
    if (type === "Directory") for (const word of this.words) if (basename(path).includes(word)) this.found.add(word);
    // Others open all their files for writing as they start, and gain nothing.
    this.isPostgres ||= basename(path) === "PG_VERSION";
    this.suitsOverlay &&= size <= LARGEST_OVERLAID_BYTES && OVERLAID_TYPES.includes(type);
  }
}
