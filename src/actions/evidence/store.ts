import { createReadStream, createWriteStream, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, extname, join, normalize } from "node:path";
import { pipeline } from "node:stream/promises";
import type { RunInfo } from "../../context.js";
import { RESERVED_PATHS } from "../../manifest/reserved.js";

/** What the evidence and artifacts of one run may take on disk. */
const BUDGET_MIB = 1024;

/** Writes into the run's folder: never outside it, never over another file of this run, and within a budget. */
export class EvidenceStore {
  private readonly taken = new Set<string>();
  private room = BUDGET_MIB * 1024 * 1024;

  constructor(readonly context: RunInfo) {}

  /** `bytes` must be redacted already. Returns the path from the run's folder; undefined when there is no room. */
  write(wanted: string, bytes: Buffer, action: string): string | undefined {
    const name = this.claim(wanted, bytes.length, action);
    if (name) writeFileSync(join(this.context.place.folder, name), bytes);
    return name;
  }

  /** Copies a file, redacting it on the way. */
  async copy(wanted: string, source: string, action: string): Promise<string | undefined> {
    const { place, redactor, signal } = this.context;
    const name = this.claim(wanted, statSync(source).size, action);
    if (!name) return undefined;
    const redacting = redactor.stream();
    const redact = async function* (chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      for await (const chunk of chunks) yield redacting.push(chunk);
      yield redacting.end();
    };
    await pipeline(createReadStream(source), redact, createWriteStream(join(place.folder, name)), { signal });
    return name;
  }

  private claim(wanted: string, bytes: number, action: string): string | undefined {
    const { journal, place, redactor } = this.context;
    const path = normalize(redactor.text(wanted));
    if (/^(\/|\.\.?(\/|$))|\/$/.test(path) || RESERVED_PATHS.test(path)) {
      throw new Error(
        `cannot keep a file as "${wanted}": name a file inside the run's folder, such as evidence/x.json`,
      );
    }
    if (bytes > this.room) {
      journal.warn(`${path} was not kept: a run keeps at most ${BUDGET_MIB} MiB of evidence and artifacts`, action);
      return undefined;
    }
    this.room -= bytes;
    const extension = extname(path);
    let name = path;
    // Some file systems ignore case.
    while (this.taken.has(name.toLowerCase())) {
      name = `${name.slice(0, name.length - extension.length)}-${this.taken.size}${extension}`;
    }
    this.taken.add(name.toLowerCase());
    mkdirSync(dirname(join(place.folder, name)), { recursive: true });
    return name;
  }
}
