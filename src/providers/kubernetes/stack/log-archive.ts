import {
  appendFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { eventually } from "../../../host/poll.js";
import { lastLines } from "../../../result/excerpt.js";
import type { LogOptions } from "../../provider.js";
import type { Run } from "./log-source.js";

/** For the recorder to hear of a container, or for the container of a pod that was deleted by force to end. */
const CATCHING_UP = { pauseMs: 10, timeoutMs: 20_000 };

export type ArchivedRun = Run & { services: string[] };

/** Copies of containers' logs in the scratch folder, unredacted. One process writes them, and any may read. */
export class LogArchive {
  private readonly folder: string;
  private readonly index: string;

  constructor(scratch: string) {
    this.folder = join(scratch, "pod-logs");
    this.index = join(this.folder, "runs.jsonl");
  }

  runs(): ArchivedRun[] {
    const lines = existsSync(this.index) ? readFileSync(this.index, "utf8").split("\n") : [];
    // What follows the last line end is still being written.
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }

  /** Resolves once these runs' pods can go without taking their logs along. */
  async awaitListed(runs: Run[], signal: AbortSignal): Promise<void> {
    const areListed = (): boolean => {
      const listed = new Set(this.runs().map(({ id }) => id));
      return runs.every(({ id }) => listed.has(id));
    };
    await eventually(areListed, { ...CATCHING_UP, signal });
  }

  /** Whether anything of its log has been copied. */
  has(run: Run): boolean {
    return Object.values(this.filesOf(run)).some((path) => sizeOf(path) > 0);
  }

  /** For a run that is over or about to be: it waits for the last lines. */
  async *read(run: Run, { tail, signal }: Pick<LogOptions, "tail" | "signal">): AsyncGenerator<Uint8Array> {
    const { whole, growing } = this.filesOf(run);
    await eventually(() => !existsSync(growing), { ...CATCHING_UP, signal });
    const longest = sizeOf(growing) > sizeOf(whole) ? growing : whole;
    if (!existsSync(longest)) return;
    if (tail === undefined) yield* createReadStream(longest);
    else yield Buffer.from(lastLines(readFileSync(longest, "utf8"), tail + 1));
  }

  /** Takes over from an earlier writer, if there was one. */
  open(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    for (const run of this.runs()) this.settle(run);
  }

  /** Lists the run at once, and resolves when the log has ended. Of several copies of a run, the longest stays. */
  async write(run: ArchivedRun, log: AsyncIterable<Uint8Array>): Promise<void> {
    const { growing } = this.filesOf(run);
    const file = createWriteStream(growing, { fd: openSync(growing, "w") });
    if (!this.runs().some(({ id }) => id === run.id)) appendFileSync(this.index, `${JSON.stringify(run)}\n`);
    await pipeline(log, file).finally(() => this.settle(run));
  }

  private settle(run: Run): void {
    const { whole, growing } = this.filesOf(run);
    if (sizeOf(growing) > sizeOf(whole)) renameSync(growing, whole);
    else rmSync(growing, { force: true });
  }

  private filesOf({ id }: Run): Record<"whole" | "growing", string> {
    return { whole: join(this.folder, `${id}.log`), growing: join(this.folder, `${id}.part`) };
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
