import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { within } from "../isolation/paths.js";
import { compareFiles, type FileChange, type FileStates, type Period, stateOf } from "./file-changes.js";
import { allSourceFiles, type SourceFile } from "./source-files.js";

/** A save by rename, or a checkout, is over when no event has come for this long. */
const QUIET_MS = 20;
/** A log that is written all the time must not put the look off for good. */
const LONGEST_BURST_MS = 500;
const LEAST_POLL_MS = 1000;
/** With no event to go by, looking takes one part in so many of the time. */
const REST_PER_LOOK = 20;

/**
 * Tells when source files have changed. Events only say when to look, and it looks now and then without any: some
 * file systems send none, and a machine has only so many watches to give.
 */
export class FileWatcher {
  private states: FileStates = {};
  private roots: string[] = [];
  private readonly watchers = new Map<string, FSWatcher>();
  private stirred = new AbortController();
  private lastEventMs = 0;
  private lookMs = 0;

  /** Files under a root that is new are taken as they are. */
  async follow(roots: string[]): Promise<void> {
    const added = roots.filter((root) => !this.roots.includes(root));
    if (added.length === 0 && roots.length === this.roots.length) return;
    const kept = Object.entries(this.states).filter(([path]) => roots.some((root) => within(path, root)));
    this.roots = roots;
    const files = await allSourceFiles(added);
    const states = files.map((file) => [file.path, stateOf(file, { hashed: false })]);
    this.states = Object.fromEntries([...states, ...kept]);
    this.watchFolders(files);
  }

  /** What has changed since the last `take`, less what the run of that period wrote. */
  async peek(run?: Period): Promise<{ changes: FileChange[]; states: FileStates }> {
    this.stirred = new AbortController();
    const began = performance.now();
    const files = await allSourceFiles(this.roots);
    this.lookMs = performance.now() - began;
    this.watchFolders(files);
    return compareFiles(this.states, files, run);
  }

  async take(run?: Period): Promise<FileChange[]> {
    const { changes, states } = await this.peek(run);
    this.states = states;
    return changes;
  }

  /** Resolves when it is worth looking again, or the signal is aborted. */
  async pause(signal: AbortSignal): Promise<void> {
    const ms = Math.max(LEAST_POLL_MS, this.lookMs * REST_PER_LOOK);
    await sleep(ms, undefined, { signal: AbortSignal.any([signal, this.stirred.signal]) }).catch(() => {});
    const began = performance.now();
    while (performance.now() - this.lastEventMs < QUIET_MS && performance.now() - began < LONGEST_BURST_MS)
      await sleep(QUIET_MS / 2);
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher.close();
  }

  /** Not `recursive`, which on Linux walks node_modules and watches every file. */
  private watchFolders(files: SourceFile[]): void {
    for (const folder of new Set(files.map(({ path }) => dirname(path)))) {
      if (this.watchers.has(folder)) continue;
      const forget = (): void => {
        this.watchers.get(folder)?.close();
        this.watchers.delete(folder);
      };
      try {
        const watcher = watch(folder, (_, name) => {
          this.lastEventMs = performance.now();
          this.stirred.abort();
          // The folder itself was removed. The next look watches what is there then.
          if (name === basename(folder)) forget();
        });
        this.watchers.set(folder, watcher.on("error", forget));
      } catch {
        // It is gone, or there are no watches left.
      }
    }
  }
}
