import { createReadStream, createWriteStream, mkdirSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, extname, join, normalize } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { RunInfo } from "../../context.js";
import { RESERVED_PATHS } from "../../manifest/reserved.js";
import { archiveFormat, FORMAT_BYTES, MOST_UNPACKED_MIB } from "./archive-format.js";

/** What the evidence and artifacts of one run may take on disk. */
const BUDGET_MIB = 1024;

/** A run's folder and what has gone into it. The stacks of one run share it, and each redacts for itself. */
export class EvidenceFolder {
  readonly taken = new Set<string>();
  room = BUDGET_MIB * 1024 * 1024;

  constructor(readonly path: string) {}
}

/** Writes into the run's folder: never outside it, never over another file of this run, and within a budget. */
export class EvidenceStore {
  constructor(
    readonly context: RunInfo,
    private readonly folder = new EvidenceFolder(context.place.folder),
  ) {}

  /** `bytes` must be redacted already. Returns the path from the run's folder; undefined when there is no room. */
  write(wanted: string, bytes: Buffer, action?: string): string | undefined {
    const name = this.claim(wanted, bytes.length, action);
    if (name) writeFileSync(join(this.folder.path, name), bytes);
    return name;
  }

  /** Copies a file, redacting it on the way. */
  async copy(wanted: string, source: string, action?: string): Promise<string | undefined> {
    const { redactor, signal } = this.context;
    const { size } = statSync(source);
    const isArchive = !redactor.isEmpty && archiveFormat(await buffer(createReadStream(source, { end: FORMAT_BYTES })));
    if (isArchive && size <= MOST_UNPACKED_MIB * 1024 * 1024) return this.copyArchive(wanted, source, action);
    const name = this.claim(wanted, size, action);
    if (name && isArchive) this.warnUnsearched(name, `it is larger than ${MOST_UNPACKED_MIB} MiB`, action);
    if (!name) return undefined;
    const redacting = redactor.stream();
    const redact = async function* (chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      for await (const chunk of chunks) yield redacting.push(chunk);
      yield redacting.end();
    };
    await pipeline(createReadStream(source), redact, createWriteStream(join(this.folder.path, name)), { signal });
    return name;
  }

  private async copyArchive(wanted: string, source: string, action?: string): Promise<string | undefined> {
    const { journal, redactor, signal } = this.context;
    const archive = new (await import("./archive.js")).ArchiveRedactor(redactor, signal);
    const bytes = await archive.redact(await readFile(source));
    if (bytes === undefined)
      journal.warn(`${wanted} was not kept: it holds a secret, and ${archive.unsearched}`, action);
    const name = bytes && this.write(wanted, bytes, action);
    if (name && archive.unsearched) this.warnUnsearched(name, archive.unsearched, action);
    return name;
  }

  private warnUnsearched(name: string, why: string, action?: string): void {
    this.context.journal.warn(`the archive ${name} is kept, but was not searched for secrets: ${why}`, action);
  }

  private claim(wanted: string, bytes: number, action?: string): string | undefined {
    const { journal, redactor } = this.context;
    const path = normalize(redactor.text(wanted));
    if (/^(\/|\.\.?(\/|$))|\/$/.test(path) || RESERVED_PATHS.test(path)) {
      throw new Error(
        `cannot keep a file as "${wanted}": name a file inside the run's folder, such as evidence/x.json`,
      );
    }
    if (bytes > this.folder.room) {
      journal.warn(`${path} was not kept: a run keeps at most ${BUDGET_MIB} MiB of evidence and artifacts`, action);
      return undefined;
    }
    this.folder.room -= bytes;
    const extension = extname(path);
    let name = path;
    // Some file systems ignore case.
    while (this.folder.taken.has(name.toLowerCase())) {
      name = `${name.slice(0, name.length - extension.length)}-${this.folder.taken.size}${extension}`;
    }
    this.folder.taken.add(name.toLowerCase());
    mkdirSync(dirname(join(this.folder.path, name)), { recursive: true });
    return name;
  }
}
