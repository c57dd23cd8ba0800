import { basename } from "node:path";
import { innerPath } from "../../../checks/live-data/tar.js";
import type { SavedPlace } from "./store.js";
import { type TarHeader, TarHeaders } from "./tar-headers.js";

/** An overlay copies a whole file when it is first opened for writing, and a query would wait for that. */
const LARGEST_OVERLAID_BYTES = 64 * 1024 * 1024;

type VolumeFacts = Omit<NonNullable<SavedPlace["volume"]>, "key">;

/** What a place's archive holds, learnt as it is read. */
export class ArchiveScan {
  /** Those of the words that a folder's name holds. */
  readonly found = new Set<string>();
  private readonly headers = new TarHeaders();
  private readonly seen: VolumeFacts = {};
  private isPostgres = false;
  private suitsOverlay = true;

  constructor(private readonly words: string[]) {}

  write(chunk: Buffer): void {
    for (const header of this.headers.in(chunk)) this.note(header);
  }

  /** What a restore needs to know beforehand. */
  facts(): VolumeFacts {
    return { ...this.seen, overlay: this.isPostgres && this.suitsOverlay ? this.seen.overlay : undefined };
  }

  private note({ name, type, size, uid, gid, mode }: TarHeader): void {
    const path = innerPath(name);
    if (path === "") this.seen.overlay = { uid, gid, mode };
    else this.seen.first ??= path;
    if (type === "directory") for (const word of this.words) if (basename(path).includes(word)) this.found.add(word);
    // Others open all their files for writing as they start, and gain nothing.
    this.isPostgres ||= basename(path) === "PG_VERSION";
    // An overlay parts hard links at the first write.
    this.suitsOverlay &&= size <= LARGEST_OVERLAID_BYTES && type !== "other";
  }
}

/** Looks for a text in a file's bytes as they are read. */
export class TextSearch {
  isFound = false;
  private tail = Buffer.alloc(0);

  constructor(private readonly text: string) {}

  write(chunk: Buffer): void {
    const { text } = this;
    const seam = Buffer.concat([this.tail, chunk.subarray(0, text.length)]);
    this.tail = Buffer.from(chunk.subarray(-text.length));
    this.isFound ||= seam.includes(text) || chunk.includes(text);
  }
}
