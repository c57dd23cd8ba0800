import { basename } from "node:path";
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
    const path = name.replace(/^[^/]*\/?|\/$/g, "");
    if (path === "") this.seen.overlay = { uid, gid, mode };
    else this.seen.first ??= path;
    if (type === "directory") for (const word of this.words) if (basename(path).includes(word)) this.found.add(word);
    // Others open all their files for writing as they start, and gain nothing.
    this.isPostgres ||= basename(path) === "PG_VERSION";
    // An overlay parts hard links at the first write.
    this.suitsOverlay &&= size <= LARGEST_OVERLAID_BYTES && type !== "other";
  }
}
